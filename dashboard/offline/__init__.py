"""Lessons as files that need no server.

recording.py   all that a lesson's file can show, worked out beforehand by the Python lesson
page.js        plays that back with the steps of /learn;  desk.js, whose work it is, and its hand-in
folder.py      every file of an export, and how they are written;  index.html, its two index pages
download.py    the same as a ZIP file, for the teacher's button
"""
