// jdk: 8 21 25
import java.io.*;
import java.nio.CharBuffer;
import java.nio.file.*;
import java.nio.file.attribute.*;
import java.util.*;
import java.util.concurrent.Callable;
import java.util.stream.*;

public class PathsAndTrees {
    static Path root;

    static void show(Callable<Object> action) {
        Object result;
        try {
            result = action.call();
        } catch (Exception e) {
            result = e;
        }
        System.out.println(String.valueOf(result).replace(root.toString(), "ROOT"));
    }

    static Object sorted(Stream<Path> paths) { return paths.map(root::relativize).sorted().collect(Collectors.toList()); }

    public static void main(String[] args) throws Exception {
        root = Files.createTempDirectory("trees");
        String[] texts = {"/", "", "a", "/a//b/", "a/b/c.txt", "../x/./y/..", "/../a", ".", "b/c.txt"};
        for (String text : texts) {
            Path path = Paths.get(text);
            List<Path> names = new ArrayList<>();
            path.forEach(names::add);
            StringBuilder line = new StringBuilder(path + " " + names + " " + path.getParent() + " " + path.getRoot() + " " + path.getFileName() + " "
                    + path.normalize() + " " + path.hashCode());
            for (String other : texts) {
                line.append(" |" + path.resolve(other) + " " + path.resolveSibling(other) + " " + (path.startsWith(other) ? "s" : "") + (path.endsWith(other) ? "e" : ""));
            }
            System.out.println(line);
        }
        for (String pair : new String[] {"a/b a/c/d", "/a/b/c /a", "a a", "a /a", "x/../y z", "../a b"}) {
            show(() -> Paths.get(pair.split(" ")[0]).relativize(Paths.get(pair.split(" ")[1])));
        }
        show(() -> Paths.get("/a/b/c").subpath(1, 4));
        for (String glob : new String[] {"*.txt", "**.txt", "b/?.{txt,md}", "[a-c]/[!d].*"}) {
            show(() -> FileSystems.getDefault().getPathMatcher("glob:" + glob).matches(Paths.get("b/c.txt")));
        }

        Path deep = Files.createDirectories(root.resolve("a/b")), file = Files.write(deep.resolve("f.txt"), Arrays.asList("one", "two"));
        try (BufferedWriter out = Files.newBufferedWriter(file, StandardOpenOption.APPEND)) {
            out.write("three");
        }
        Path copy = Files.copy(file, root.resolve("g.md"));
        show(() -> Files.readAllLines(copy) + " " + Files.size(copy) + " " + Files.isSameFile(copy, deep.resolve("../../g.md")));
        show(() -> Files.copy(file, copy));
        show(() -> Files.move(root.resolve("none"), copy));
        show(() -> Files.createDirectory(root.resolve("x/y")));
        show(() -> Files.createDirectories(copy));
        show(() -> Files.deleteIfExists(deep));
        show(() -> Files.list(copy));
        show(() -> Files.write(deep, new byte[0]));
        show(() -> Files.write(root.resolve("new"), new byte[0], StandardOpenOption.APPEND));
        show(() -> sorted(Files.walk(root)) + " " + sorted(Files.walk(root, 1)) + " " + sorted(Files.find(root, 9, (path, it) -> it.isRegularFile())));
        show(() -> sorted(StreamSupport.stream(Files.newDirectoryStream(root, "*.md").spliterator(), false)));
        Files.setLastModifiedTime(copy, FileTime.fromMillis(1600000000000L));
        show(() -> Files.readAttributes(Files.move(copy, deep.resolve("h.md")), BasicFileAttributes.class).lastModifiedTime());
        show(() -> Arrays.toString(deep.toFile().list((folder, name) -> name.endsWith(".md"))));

        try (RandomAccessFile data = new RandomAccessFile(root.resolve("data").toFile(), "rw")) {
            data.writeDouble(1.5);
            data.writeUTF("text");
            data.writeBytes("line\r\nlast");
            data.seek(0);
            show(() -> data.readDouble() + data.readUTF() + data.readLine() + data.readLine() + data.readLine());
        }
        BufferedReader reader = new BufferedReader(new StringReader("abcdefghij"), 4);
        show(() -> {
            reader.skip(3);
            reader.mark(3);
            reader.skip(2);
            reader.reset();
            CharBuffer some = CharBuffer.allocate(6);
            reader.read(some);
            System.out.println(some.flip());
            reader.reset();
            return "no";
        });
        PushbackReader pushing = new PushbackReader(new CharArrayReader("xy".toCharArray()));
        pushing.unread(pushing.read() + 2);
        show(() -> (char) pushing.read() + "" + (char) pushing.read() + pushing.read());
        show(() -> new DataInputStream(new SequenceInputStream(new ByteArrayInputStream(new byte[] {1}), new ByteArrayInputStream(new byte[] {2}))).readShort());

        show(() -> Files.readAllLines(Files.write(root.resolve("latin"), "d\u00e9j\u00e0 vu".getBytes("ISO-8859-1"))));
        StreamTokenizer tokens = new StreamTokenizer(new StringReader("let x1 = -3.5 + 'a\\tb' - .5e // gone\n/* too */ \"q\" Y-z."));
        tokens.eolIsSignificant(true);
        tokens.ordinaryChar('/');
        tokens.slashSlashComments(true);
        tokens.slashStarComments(true);
        while (tokens.nextToken() != StreamTokenizer.TT_EOF) System.out.println(tokens);
        PipedWriter sender = new PipedWriter();
        BufferedReader receiver = new BufferedReader(new PipedReader(sender, 4));
        new Thread(() -> {
            try (PrintWriter out = new PrintWriter(sender)) {
                out.println("longer than the pipe");
            }
        }).start();
        show(() -> receiver.readLine() + receiver.readLine());
        show(() -> new PipedInputStream().read());

        Files.walkFileTree(root, new SimpleFileVisitor<Path>() {
            public FileVisitResult visitFile(Path path, BasicFileAttributes attributes) throws IOException { return postVisitDirectory(path, null); }

            public FileVisitResult postVisitDirectory(Path path, IOException failure) throws IOException {
                Files.delete(path);
                return FileVisitResult.CONTINUE;
            }
        });
        show(() -> Files.walk(root));
    }
}
