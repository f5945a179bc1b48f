"""The six posts of *Machine Learning in Action* (Harrington 2012), chapter 4.

Run it with `python demos/book.py`.
"""

from streamnb import SetOfWordsNB

POSTS = [
    ("my dog has flea problems help please", "ok"),
    ("maybe not take him to dog park stupid", "abusive"),
    ("my dalmation is so cute I love him", "ok"),
    ("stop posting stupid worthless garbage", "abusive"),
    ("mr licks ate my steak how to stop him", "ok"),
    ("quit buying worthless dog food stupid", "abusive"),
]

model = SetOfWordsNB()
for post, label in POSTS:
    model.learn_one(post, label)

for post in "love my dalmation", "stupid garbage":
    print(f"{post}: {model.predict_one(post)}\n{model.debug_one(post)}\n")
