// jdk: 21
// flags: -XX:+UseG1GC -XX:ParallelGCThreads=1 -Xms22m -Xmx22m -XX:NewRatio=1 -XX:TargetSurvivorRatio=55
// compare: gc
// A generated program. In one mixed pause a single region is free: the young survivors get it, and
// evacuation fails for the old ones, because the cards that lead to those are read first.
public class MixedPauseShortOfRegions {
    static class Node { Object next; Object data; }
    static Object[] kept = new Object[16];

    static java.lang.ref.WeakReference<Object> sentinel;
    static long free;

    static <T> T settled(T made) {
        if (sentinel == null || sentinel.get() == null || Runtime.getRuntime().freeMemory() > free) {
            sentinel = new java.lang.ref.WeakReference<Object>(new Object());
            try { Thread.sleep(100); } catch (InterruptedException never) { }
        }
        free = Runtime.getRuntime().freeMemory();
        return made;
    }

    static Node chain(int nodes, int bytes) {
        Node head = null;
        for (int i = 0; i < nodes; i++) {
            Node node = new Node();
            node.next = head;
            node.data = settled(new byte[bytes]);
            head = node;
        }
        return head;
    }

    static void link(Object holder, Object target) {
        if (holder instanceof Node) ((Node) holder).data = target;
    }

    static void litter(int arrays, int bytes) {
        for (int i = 0; i < arrays; i++) { byte[] unused = settled(new byte[bytes]); }
    }

    public static void main(String[] args) {
        Object a = chain(1, 0), b = OutOfMemoryError.class, c = null;
        settled(a);
        System.gc();
        try {
            litter(13, 182260);
            link(kept[14], kept[6]);
            c = settled(new byte[323955]);
            kept[7] = settled(new byte[2812395]);
            kept[5] = null;
            litter(32, 335800);
            c = settled(new byte[1298797]);
            litter(4, 1896068);
            kept[2] = settled(new byte[988193]);
            link(kept[0], kept[10]);
            litter(20, 283900);
            kept[13] = settled(new byte[1119482]);
            litter(38, 91232);
            c = settled(new byte[1021912]);
            kept[11] = chain(6, 133872);
            kept[4] = chain(14, 38904);
            kept[12] = null;
            litter(19, 540172);
            kept[8] = chain(7, 169614);
            kept[2] = null;
            litter(19, 648680);
            litter(19, 124660);
            kept[5] = null;
            link(kept[12], kept[7]);
            kept[4] = null;
            kept[9] = chain(32, 17660);
            System.gc();
            link(kept[1], settled(new long[171184]));
            kept[8] = null;
            kept[0] = settled(new byte[581908]);
            link(kept[14], kept[14]);
            link(b, settled(new long[14475]));
            kept[6] = chain(12, 87995);
            System.gc();
            link(kept[14], kept[13]);
            link(kept[8], kept[15]);
            litter(23, 80356);
            kept[14] = settled(new byte[363042]);
            kept[4] = chain(31, 11523);
            litter(10, 390624);
            kept[6] = chain(13, 103187);
            a = settled(new byte[422664]);
            kept[13] = chain(11, 33934);
            kept[0] = settled(new byte[381066]);
            c = settled(new byte[3287645]);
            link(kept[5], kept[0]);
            kept[8] = settled(new byte[496173]);
            litter(36, 319412);
            link(kept[11], b);
            litter(19, 652132);
            kept[15] = settled(new byte[618698]);
            link(kept[2], b);
            kept[1] = settled(new byte[1441185]);
            System.gc();
            kept[2] = settled(new byte[689659]);
            kept[7] = settled(new byte[789276]);
            litter(15, 79296);
            kept[14] = null;
            b = settled(new byte[259423]);
            c = chain(16, 45248);
            System.gc();
            kept[4] = settled(new byte[291771]);
            litter(15, 180284);
            kept[2] = settled(new byte[1018686]);
            kept[10] = settled(new byte[480542]);
            link(kept[13], settled(new long[85804]));
            kept[4] = chain(2, 410651);
            kept[10] = null;
            kept[12] = null;
        } catch (OutOfMemoryError error) {
            Runtime.getRuntime().exit(3);
        }
    }
}
