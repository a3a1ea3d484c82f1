// jdk: 8 17 25
// flags: -XX:MaxDirectMemorySize=1m -Dfile.encoding=UTF-8
// Buffers, streams and channels over temporary files, and the direct copy that a heap buffer needs.
import java.io.*;
import java.nio.*;
import java.nio.channels.*;
import java.nio.charset.*;
import java.nio.file.*;
import java.util.*;

public class BuffersAndFiles {
    interface Action {
        void run() throws Exception;
    }

    static void say(Object... parts) {
        System.out.println(Arrays.deepToString(parts));
    }

    static void fails(Action action) {
        try {
            action.run();
            say("no failure");
        } catch (Throwable e) {
            say(e);
        }
    }

    public static void main(String[] args) throws Exception {
        for (ByteBuffer buffer : new ByteBuffer[] {ByteBuffer.allocate(32), ByteBuffer.allocateDirect(32)}) {
            buffer.putShort((short) -2).putChar('c').putFloat(1.5f).order(ByteOrder.LITTLE_ENDIAN).putDouble(-0.25).putInt(20, 0x01020304);
            buffer.flip();
            say(buffer.getShort(), buffer.get(), buffer.hashCode(), buffer.slice(), buffer.asReadOnlyBuffer(), buffer.getDouble(8));
            say(buffer.compact().toString(), buffer.get(20), buffer.duplicate().equals(buffer), buffer.duplicate().getFloat(1));
            fails(() -> buffer.position(99));
            fails(() -> buffer.limit(-1));
            fails(() -> buffer.getLong(30));
            fails(() -> buffer.get(new byte[40]));
            fails(() -> buffer.reset());
            fails(() -> buffer.asReadOnlyBuffer().put((byte) 1));
            fails(() -> buffer.array());
        }
        fails(() -> ByteBuffer.allocateDirect(-1));
        say(StandardCharsets.UTF_8.decode(ByteBuffer.wrap("abcd".getBytes(), 1, 2)), Charset.forName("utf8"), Charset.isSupported("nope"));

        File file = File.createTempFile("lesson", null);
        try (PrintWriter out = new PrintWriter(new BufferedWriter(new OutputStreamWriter(new FileOutputStream(file), "UTF-8")))) {
            for (int i = 0; i < 700; i++) out.print("\u5806\u6808\u65b9\u6cd5\u533a " + i + (i % 2 == 0 ? "\r\n" : "\n"));
            out.printf("%03d", 7);
        }
        int hash = 0, lines = 0;
        try (BufferedReader in = new BufferedReader(new InputStreamReader(new FileInputStream(file), StandardCharsets.UTF_8))) {
            for (String line; (line = in.readLine()) != null; lines++) hash = 31 * hash + line.hashCode();
        }
        say(file.length(), lines, hash, Files.readAllLines(file.toPath()).get(700), file.isFile(), file.getName().endsWith(".tmp"));
        try (DataOutputStream out = new DataOutputStream(new BufferedOutputStream(new FileOutputStream(file)))) {
            out.writeInt(-9);
            out.writeUTF("a\u00e9\u5806\0");
            out.writeDouble(0.5);
        }
        DataInputStream data = new DataInputStream(new BufferedInputStream(new FileInputStream(file), 4));
        say(Files.readAllBytes(file.toPath()), data.readInt(), data.readUTF().hashCode(), data.readDouble());
        fails(() -> data.readByte());
        data.close();
        fails(() -> data.read());

        try (FileChannel channel = new RandomAccessFile(file, "rw").getChannel()) {
            ByteBuffer back = ByteBuffer.allocate(6);
            say(channel.write(ByteBuffer.wrap(new byte[] {1, 2, 3}), 2), channel.read(back), back.array(), channel.truncate(4).position());
            ByteArrayOutputStream sink = new ByteArrayOutputStream();
            say(channel.transferTo(1, 99, Channels.newChannel(sink)), sink.toByteArray());
            fails(() -> say(channel.write(ByteBuffer.allocate(600_000))));
            fails(() -> ByteBuffer.allocateDirect(600_000));
        }
        fails(() -> FileChannel.open(file.toPath()).write(ByteBuffer.allocate(1)));

        File folder = new File(file.getPath() + "-dir/inner");
        say(folder.mkdirs(), file.renameTo(new File(folder, "moved")), file.exists(), folder.list(), folder.delete());
        say(folder.listFiles()[0].delete(), folder.delete(), folder.getParentFile().delete(), new File("a//b/").getParent());
        fails(() -> new FileReader("/no/such/file"));
        fails(() -> Files.size(Paths.get("/no", "such")));
        Properties settings = new Properties();
        settings.load(new StringReader("# note\n a = 1\nb:two\\\n  lines\nc\\ d \\u0041\\t."));
        StringWriter text = new StringWriter();
        text.append('x').write("yz");
        say(new TreeMap<>(settings), text);
    }
}
