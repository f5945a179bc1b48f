import subprocess
import sys

# Refusals that no schema can foresee: an unknown attribute, a blank label, hold above remove.
# And Perspective's format takes null for any field, which its schema does not say.
NOT_CHECKED = "positive_data_acceptance,negative_data_rejection"


def test_schemathesis_finds_no_fault(taught, tmp_path):
    command = [
        *(sys.executable, "-m", "schemathesis.cli", "run", f"{taught.url}/openapi.json"),
        *("--header", f"Authorization: Bearer {taught.token}"),
        *("--checks", "all", "--exclude-checks", NOT_CHECKED),
        *("--phases", "examples,coverage,fuzzing", "--max-examples", "10", "--seed", "1"),
    ]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=600)
    assert run.returncode == 0, run.stdout + run.stderr
    metrics = taught.client.get("/metrics").text
    assert 'operation="analyze",status="200"' in metrics
    assert 'status="500"' not in metrics
