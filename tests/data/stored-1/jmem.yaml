jdk: [8, 25]
flags: -Xms20m -Xmx20m -Xmn10m
