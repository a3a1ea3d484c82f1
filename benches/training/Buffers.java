import java.nio.ByteBuffer;

public class Buffers {
    public static void main(String[] args) {
        ByteBuffer direct = ByteBuffer.allocateDirect(1024);
        direct.putInt(42).flip();
        System.out.printf("%d of %d bytes, direct: %b%n", direct.getInt(), direct.capacity(), direct.isDirect());
    }
}
