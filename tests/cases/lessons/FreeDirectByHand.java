// jdk: 8
// flags: -XX:MaxDirectMemorySize=10m
import java.nio.ByteBuffer;
import sun.nio.ch.DirectBuffer;
public class FreeDirectByHand {
    public static void main(String[] args) {
        for (int i = 0; i < 5; i++) { ByteBuffer b = ByteBuffer.allocateDirect(6 << 20); b.asLongBuffer().put(i); System.out.print(b.getLong(0) + " "); ((DirectBuffer) b).cleaner().clean(); }
        System.out.println("手动释放完毕");
        try { ByteBuffer.allocateDirect(11 << 20); } catch (Throwable t) { System.out.println(t); }
    }
}
