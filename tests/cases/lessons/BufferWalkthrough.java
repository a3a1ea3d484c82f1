// jdk: 17
import java.nio.*;
import java.nio.charset.*;
public class BufferWalkthrough {
    static void show(String step, Buffer b) { System.out.printf("%-8s pos=%2d lim=%2d cap=%2d%n", step, b.position(), b.limit(), b.capacity()); }
    public static void main(String[] args) {
        ByteBuffer b = ByteBuffer.allocateDirect(16); show("分配", b);
        b.put("堆外".getBytes(StandardCharsets.UTF_8)).putShort((short) 7); show("写入", b);
        b.flip(); System.out.println(StandardCharsets.UTF_8.decode(b.slice(0, 6))); b.position(6).compact(); show("压缩", b);
        try { b.array(); } catch (UnsupportedOperationException e) { System.out.println("没有数组"); }
        CharBuffer c = CharBuffer.wrap("abc"); System.out.println(c.get() + " " + c.isReadOnly());
    }
}
