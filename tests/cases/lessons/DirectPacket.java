// jdk: 17
import java.lang.management.*;
import java.nio.*;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;

public class DirectPacket {
    public static void main(String[] args) {
        ByteBuffer buf = ByteBuffer.allocateDirect(32).order(ByteOrder.LITTLE_ENDIAN);
        buf.putInt(0xCAFEBABE).putShort((short) 61).put("hi".getBytes()).flip();
        System.out.println(buf + " hasArray=" + buf.hasArray());
        byte[] copy = new byte[buf.remaining()];
        buf.duplicate().get(copy);
        System.out.println(HexFormat.ofDelimiter(" ").formatHex(copy));
        System.out.println(StandardCharsets.UTF_8.decode(buf.slice(6, 2)));
        try {
            buf.asReadOnlyBuffer().put((byte) 1);
        } catch (ReadOnlyBufferException e) {
            System.out.println(e);
        }
        for (BufferPoolMXBean p : ManagementFactory.getPlatformMXBeans(BufferPoolMXBean.class)) {
            System.out.println(p.getName() + " in use: " + (p.getCount() > 0));
        }
    }
}
