view: objects
width: 640
