// jdk: 8
// flags: -Xmx20m
import java.lang.ref.*;
import java.util.*;
public class FourReferences {
    public static void main(String[] args) throws InterruptedException {
        ReferenceQueue<Object> q = new ReferenceQueue<Object>();
        SoftReference<byte[]> soft = new SoftReference<byte[]>(new byte[4 * 1024 * 1024]);
        PhantomReference<Object> ph = new PhantomReference<Object>(new Object(), q);
        System.gc();
        System.out.println("软引用还在：" + (soft.get() != null));
        System.out.println("虚引用入队：" + (q.remove(500) == ph));
        List<byte[]> l = new LinkedList<byte[]>();
        try { for (;;) l.add(new byte[1024 * 1024]); } catch (OutOfMemoryError e) { l.clear(); System.out.println(e); }
        System.out.println("软引用：" + soft.get());
    }
}
