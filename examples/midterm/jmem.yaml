paper:
  title: "Midterm: Java memory"
  instructions: |
    You have 60 minutes. No notes, books or devices.
    Each exercise gives a program and the commands that run it. A comment such as `// question 1` marks the moment that the question is about. Write on the line, or circle one letter.
    References take 4 bytes, an object's header 12, and an array's header 16.
  exam: true
flags: -Xms20m -Xmx20m -Xmn10m
view: objects
