package jmem;

import java.lang.ref.Reference;
import java.lang.reflect.Array;
import sun.misc.Unsafe;

/** The Serial collector's spaces and counters, read from the JVM's own memory without allocating. */
@SuppressWarnings({"deprecation", "removal"})
final class Heap {
    private static final Unsafe UNSAFE = Vm.UNSAFE;
    private static final long[] PLACES = Vm.locate(
        "Universe::_collectedHeap "
            + ", GenCollectedHeap::_gens GenCollectedHeap::_young_gen SerialHeap::_young_gen "
            + ", GenCollectedHeap::_old_gen SerialHeap::_old_gen "
            + ", DefNewGeneration::_eden_space , DefNewGeneration::_from_space , DefNewGeneration::_to_space "
            + ", OneContigSpaceCardGeneration::_the_space TenuredGeneration::_the_space "
            + ", Space::_bottom ContiguousSpace::_bottom , ContiguousSpace::_top , Space::_end ContiguousSpace::_end "
            + ", CollectedHeap::_total_collections , Generation::_stat_record , Generation::StatRecord::invocations "
            + ", Universe::_narrow_oop._base CompressedOops::_narrow_oop._base CompressedOops::_base "
            + ", Universe::_narrow_oop._shift CompressedOops::_narrow_oop._shift CompressedOops::_shift ",
        15);
    static {
        for (int needed : new int[] {0, 1, 3, 4, 5, 6, 7, 8, 9, PLACES[11] < 0 ? 10 : 12, 13, 14}) {
            if (PLACES[needed] < 0) throw Query.unknown("this JVM describes its heap in another way");
        }
    }

    private static final long HEAP = UNSAFE.getLong(PLACES[0]);
    private static final long YOUNG = UNSAFE.getLong(HEAP + PLACES[1]);
    private static final long OLD = UNSAFE.getLong(HEAP + (PLACES[2] < 0 ? PLACES[1] + 8 : PLACES[2]));
    private static final long EDEN = YOUNG + PLACES[3];
    private static final long FROM = YOUNG + PLACES[4];
    private static final long TO = YOUNG + PLACES[5];
    private static final long TENURED = OLD + PLACES[6];
    private static final long BOTTOM = PLACES[7];
    private static final long TOP = PLACES[8];
    private static final long END = PLACES[9];
    private static final long ALL_COLLECTIONS = HEAP + PLACES[10];
    private static final long RUNS = PLACES[11] < 0 ? -1 : PLACES[11] + PLACES[12];
    private static final long NARROW_BASE = UNSAFE.getLong(PLACES[13]);
    private static final int NARROW_SHIFT = UNSAFE.getInt(PLACES[14]);

    private static final boolean IS_MARK_SWEEP = System.getProperty("jmem.sweeps") != null;
    private static final long REFERENT = Vm.offset(Reference.class, "referent");
    private static final long NEXT = Vm.offset(Reference.class, "next");
    private static final Object[] HOLDER = new Object[1];

    /** The bytes of Eden that directives have taken since collection number `epoch`. */
    private static long own;
    private static int epoch;
    /** Eden's top when the current directive began, or 0. */
    private static long lookingFrom;

    private Heap() {}

    private static long read(long space, long field) {
        return UNSAFE.getLong(UNSAFE.getLong(space) + field);
    }

    private static void catchUp() {
        if (epoch == count()) return;
        epoch = count();
        own = 0;
        lookingFrom = 0;
    }

    static void beginLooking() {
        catchUp();
        lookingFrom = read(EDEN, TOP);
    }

    static void endLooking() {
        catchUp();
        if (lookingFrom != 0) own += read(EDEN, TOP) - lookingFrom;
        lookingFrom = 0;
    }

    static long used(Query area) {
        if (area == Query.survivor) return filled(FROM) + filled(TO);
        if (area == Query.old) return filled(tenured());
        catchUp();
        return (lookingFrom == 0 ? read(EDEN, TOP) : lookingFrom) - read(EDEN, BOTTOM) - own;
    }

    static long capacity(Query area) {
        long space = area == Query.eden ? EDEN : area == Query.survivor ? FROM : tenured();
        return read(space, END) - read(space, BOTTOM);
    }

    private static long filled(long space) {
        return read(space, TOP) - read(space, BOTTOM);
    }

    private static long tenured() {
        if (IS_MARK_SWEEP) throw Query.unknown("the old generation of CMS can't be read");
        return TENURED;
    }

    private static int count() {
        return collections(false) + collections(true);
    }

    /** Where generations don't count their runs, the count of full collections follows that of all. */
    static int collections(boolean full) {
        if (RUNS >= 0) return UNSAFE.getInt((full ? OLD : YOUNG) + RUNS);
        int fulls = UNSAFE.getInt(ALL_COLLECTIONS + 4);
        return full ? fulls : UNSAFE.getInt(ALL_COLLECTIONS) - fulls;
    }

    /** Fills Eden with small garbage, since not every release has a call for this. */
    static void collectYoung() {
        int before = count();
        while (count() == before) {
            HOLDER[0] = null;
            HOLDER[0] = new long[read(EDEN, END) - read(EDEN, TOP) > 1024 ? 30 : 0];
        }
        catchUp();
        Object last = HOLDER[0];
        if (holds(EDEN, addressOf(last))) own = sizeOf(last);
    }

    private static long addressOf(Object object) {
        HOLDER[0] = object;
        long first = UNSAFE.arrayBaseOffset(Object[].class);
        long address = UNSAFE.arrayIndexScale(Object[].class) == 8
            ? UNSAFE.getLong(HOLDER, first)
            : NARROW_BASE + ((UNSAFE.getInt(HOLDER, first) & 0xFFFFFFFFL) << NARROW_SHIFT);
        HOLDER[0] = null;
        return address;
    }

    private static boolean holds(long space, long address) {
        return read(space, BOTTOM) <= address && address < read(space, END);
    }

    static Query areaOf(Object object) {
        long address = addressOf(object);
        if (holds(EDEN, address)) return Query.eden;
        if (holds(FROM, address) || holds(TO, address)) return Query.survivor;
        return IS_MARK_SWEEP || Query.jdk > 7 || holds(TENURED, address) ? Query.old : Query.permgen;
    }

    /** Bits 3 to 6 of the header, unless a lock has taken their place. */
    static int ageOf(Object object) {
        long header = UNSAFE.getLong(object, 0L);
        if ((header & 3) != 1) throw Query.unknown("a lock hides the object's age");
        return (int) (header >> 3 & 15);
    }

    /** An instance is as large as the room that another of its class takes. */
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
                long address = addressOf(UNSAFE.allocateInstance(type));
                if (holds(EDEN, address)) least = Math.min(least, read(EDEN, TOP) - address);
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
