// jdk: 11 17 21 25
import java.io.*;
import java.nio.file.*;
import java.util.*;
import java.util.zip.*;

public class CompressedAndBack {
    interface Step { Object run() throws Exception; }

    static void show(String label, Step step) {
        try {
            System.out.println(label + " " + step.run());
        } catch (Exception failure) {
            System.out.println(label + " " + failure);
        }
    }

    static byte[] sample(int kind, int length) {
        Random random = new Random(kind);
        StringBuilder text = new StringBuilder();
        while (text.length() < length) {
            if (kind == 0) text.append("word").append(random.nextInt(300)).append(' ');
            else text.append((char) (kind == 1 ? random.nextInt(256) : kind == 2 ? 'a' : Integer.numberOfTrailingZeros(random.nextInt())));
        }
        return text.substring(0, length).getBytes(java.nio.charset.StandardCharsets.ISO_8859_1);
    }

    static String roundTrip(byte[] input, int level) throws Exception {
        Deflater deflater = new Deflater(level);
        deflater.setInput(input);
        deflater.finish();
        byte[] packed = new byte[input.length + 1000], back = new byte[input.length + 1];
        int size = 0;
        while (!deflater.finished()) size += deflater.deflate(packed, size, packed.length - size);
        deflater.end();
        Inflater inflater = new Inflater();
        inflater.setInput(packed, 0, size + 3);
        int count = inflater.inflate(back);
        return (size < input.length / 2) + " " + inflater.finished() + inflater.getRemaining() + Arrays.equals(input, Arrays.copyOf(back, count));
    }

    public static void main(String[] args) throws Exception {
        for (int kind = 0; kind < 4; kind++) {
            for (int length : new int[] {0, 5, 700, 40_000}) {
                byte[] input = sample(kind, length);
                for (int level : new int[] {0, 1, -1, 9}) show(kind + " " + length + " " + level, () -> roundTrip(input, level));
            }
        }
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        for (int member = 0; member < 2; member++) {
            try (OutputStream out = new GZIPOutputStream(bytes)) {
                out.write(sample(0, 3000));
            }
        }
        show("gzip", () -> new GZIPInputStream(new ByteArrayInputStream(bytes.toByteArray())).readAllBytes().length);
        show("cut", () -> new GZIPInputStream(new ByteArrayInputStream(bytes.toByteArray(), 0, 50)).readAllBytes());
        show("plain", () -> new GZIPInputStream(new ByteArrayInputStream(sample(0, 20))));
        show("plain", () -> new InflaterInputStream(new ByteArrayInputStream(sample(0, 20))).read());
        Path archive = Files.createTempFile("notes", ".zip");
        try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(archive))) {
            out.setComment("notes");
            for (String name : List.of("a.txt", "folder/", "folder/b.txt")) {
                out.putNextEntry(new ZipEntry(name));
                if (!name.endsWith("/")) out.write(sample(0, 200 * name.length()));
            }
            show("twice", () -> { out.putNextEntry(new ZipEntry("a.txt")); return null; });
        }
        try (ZipInputStream in = new ZipInputStream(Files.newInputStream(archive)); ZipFile file = new ZipFile(archive.toFile())) {
            for (ZipEntry entry; (entry = in.getNextEntry()) != null; ) {
                System.out.println(entry + " " + entry.isDirectory() + entry.getSize() + " " + in.readAllBytes().length + " " + (entry.getCompressedSize() > 0));
            }
            show("file", () -> file.getComment() + Collections.list(file.entries()) + file.getEntry("a.txt").getCrc()
                    + new String(file.getInputStream(file.getEntry("folder/b.txt")).readNBytes(12)));
        }
        Files.delete(archive);
        contracts();
    }

    static void contracts() throws Exception {
        Deflater deflater = new Deflater();
        deflater.setInput("aaaa".getBytes());
        deflater.setInput("bbbb".getBytes());
        show("set", () -> deflater.needsInput() + " " + deflater.getBytesRead());
        deflater.finish();
        byte[] packed = new byte[100];
        int size = deflater.deflate(packed);
        show("replaced", () -> new String(new InflaterInputStream(new ByteArrayInputStream(packed)).readAllBytes()));
        packed[size - 1] ^= 1;
        show("checksum", () -> new InflaterInputStream(new ByteArrayInputStream(packed)).readAllBytes());
        Inflater ended = new Inflater();
        ended.end();
        show("ended", ended::finished);
        show("ended", () -> ended.inflate(packed));
        byte[] noise = sample(1, 100_000);
        ByteArrayOutputStream target = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(target)) {
            out.write(noise);
            show("before close", () -> target.size() > 50_000);
        }
        show("back", () -> Arrays.equals(noise, new GZIPInputStream(new ByteArrayInputStream(target.toByteArray())).readAllBytes()));
        for (Checksum sum : new Checksum[] {new CRC32(), new Adler32()}) {
            CheckedOutputStream checked = new CheckedOutputStream(target, sum);
            checked.write(200);
            checked.write(noise, 3, 200);
            sum.update(java.nio.ByteBuffer.wrap(noise, 203, 300));
            show("sum", sum::getValue);
        }
    }
}
