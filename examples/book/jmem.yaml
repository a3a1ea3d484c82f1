# The figures leave out the JVM's own objects, so that every byte can be accounted for.
startup: none
flags: -Xms20m -Xmx20m -Xmn10m
