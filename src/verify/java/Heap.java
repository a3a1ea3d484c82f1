package jmem;

import java.lang.ref.Reference;
import java.lang.reflect.Array;
import sun.misc.Unsafe;

/** The real heap as the program would have it, without what the directives themselves allocate. */
@SuppressWarnings({"deprecation", "removal"})
final class Heap {
    private static final Unsafe UNSAFE = Vm.UNSAFE;
    private static final String COLLECTOR = System.getProperty("jmem.collector");
    static final boolean IS_MARK_SWEEP = COLLECTOR.equals("CMS");
    private static final boolean HAS_TLABS = Boolean.getBoolean("jmem.tlabs");
    private static final Spaces SPACES = open();

    private static final long REFERENT = Vm.offset(Reference.class, "referent");
    private static final long NEXT = Vm.offset(Reference.class, "next");
    private static final Object[] HOLDER = new Object[1];

    /** The bytes of Eden that directives have taken since collection number `epoch`. */
    private static long own;
    private static int epoch;
    /** Eden's use when the current directive began, or -1. */
    private static long lookingFrom = -1;

    private Heap() {}

    private static Spaces open() {
        if (COLLECTOR.equals("G1")) return new Regions();
        return COLLECTOR.equals("Parallel") ? Generations.parallel() : Generations.serial();
    }

    private static void catchUp() {
        if (epoch == count()) return;
        epoch = count();
        own = 0;
        lookingFrom = -1;
    }

    static void beginLooking() {
        catchUp();
        if (SPACES.measuresUse()) lookingFrom = SPACES.used(Query.eden);
    }

    static void endLooking() {
        catchUp();
        if (lookingFrom >= 0) own += SPACES.used(Query.eden) - lookingFrom;
        lookingFrom = -1;
    }

    static long used(Query area) {
        if (area != Query.eden) return SPACES.used(area);
        catchUp();
        return (lookingFrom < 0 ? SPACES.used(area) : lookingFrom) - own;
    }

    static long capacity(Query area) {
        return SPACES.capacity(area);
    }

    private static int count() {
        return collections(false) + collections(true);
    }

    static int collections(boolean full) {
        return SPACES.collections(full);
    }

    /** Fills Eden with small garbage, since not every release has a call for this. */
    static void collectYoung() {
        int before = count();
        while (count() == before) {
            HOLDER[0] = null;
            HOLDER[0] = new long[SPACES.room() > 1024 ? 30 : 0];
        }
        catchUp();
        Object last = HOLDER[0];
        HOLDER[0] = null;
        if (!SPACES.measuresUse() || areaOf(last) != Query.eden) return;
        // With TLABs, the last one has taken a whole buffer.
        own = HAS_TLABS ? SPACES.used(Query.eden) : sizeOf(last);
    }

    private static long addressOf(Object object) {
        HOLDER[0] = object;
        long first = UNSAFE.arrayBaseOffset(Object[].class);
        long address = UNSAFE.arrayIndexScale(Object[].class) == 8
            ? UNSAFE.getLong(HOLDER, first)
            : SPACES.narrowBase + ((UNSAFE.getInt(HOLDER, first) & 0xFFFFFFFFL) << SPACES.narrowShift);
        HOLDER[0] = null;
        return address;
    }

    static boolean describesAreas() {
        return SPACES.describesAreas();
    }

    static Query areaOf(Object object) {
        return SPACES.areaAt(addressOf(object));
    }

    /** Bits 3 to 6 of the header, unless a lock has taken their place. */
    static int ageOf(Object object) {
        long header = UNSAFE.getLong(object, 0L);
        if ((header & 3) != 1) throw Query.unknown("a lock hides the object's age");
        return (int) (header >> 3 & 15);
    }

    /** An instance is as large as the step from one new object of its class to the next. */
    static long sizeOf(Object object) {
        Class<?> type = object.getClass();
        if (type.isArray()) {
            long data = (long) UNSAFE.arrayIndexScale(type) * Array.getLength(object);
            return UNSAFE.arrayBaseOffset(type) + data + 7 & ~7;
        }
        if (type == Class.class) throw Query.unknown("a Class object can't be measured");
        try {
            long least = Long.MAX_VALUE;
            for (int attempt = 0; attempt < 3; attempt++) {
                int before = count();
                long first = addressOf(UNSAFE.allocateInstance(type));
                long step = addressOf(UNSAFE.allocateInstance(type)) - first;
                if (step > 0 && count() == before) least = Math.min(least, step);
            }
            if (least == Long.MAX_VALUE) throw Query.unknown("Eden has no room to measure the object in");
            return least;
        } catch (InstantiationException refused) {
            throw Query.unknown("the object can't be measured");
        }
    }

    /** Before JDK 9, a phantom reference keeps its referent after it has been found dead. */
    static Object phantomReferent(Reference<?> reference) {
        return UNSAFE.getObject(reference, NEXT) == null ? UNSAFE.getObject(reference, REFERENT) : null;
    }
}
