// jdk: 8
// flags: -XX:MaxDirectMemorySize=4m
import java.nio.*;
import java.util.*;
public class DirectViews {
    public static void main(String[] args) {
        ByteBuffer b = ByteBuffer.allocateDirect(32).order(ByteOrder.LITTLE_ENDIAN);
        IntBuffer ints = b.asIntBuffer();
        ints.put(new int[]{1, 258, 3});
        System.out.println(b.get(4) + " " + b.get(5) + " " + ints.position() + " " + ints.isDirect() + " " + b);
        FloatBuffer f = FloatBuffer.allocate(4); f.put(1.5f).flip();
        System.out.println(f.get() + " " + f);
        List<ByteBuffer> l = new ArrayList<>();
        try { while (true) l.add(ByteBuffer.allocateDirect(1024 * 1024)); }
        catch (OutOfMemoryError e) { System.out.println(l.size() + " " + e.getMessage()); }
    }
}
