# Defaults for every spec in and below this folder. A spec's front matter wins, key by key.
jdk: 25
flags: -Xms20m -Xmx20m -Xmn10m
