package jmem;

import sun.misc.Unsafe;

/** One collector's heap, read from the JVM's own memory without allocating. */
@SuppressWarnings({"deprecation", "removal"})
abstract class Spaces {
    private static final Unsafe UNSAFE = Vm.UNSAFE;

    /** The last two names that each collector looks up: how references are compressed. */
    static final String ADDRESSES =
        "Universe::_narrow_oop._base CompressedOops::_narrow_oop._base CompressedOops::_base "
            + ", Universe::_narrow_oop._shift CompressedOops::_narrow_oop._shift CompressedOops::_shift ";

    long narrowBase;
    int narrowShift;
    /** Where the counts of collections are kept. */
    long minors, fulls;
    boolean minorsIncludeFulls;

    abstract long used(Query area);

    abstract long capacity(Query area);

    /** The bytes that Eden can still give. */
    abstract long room();

    abstract Query areaAt(long address);

    boolean describesAreas() {
        return true;
    }

    boolean measuresUse() {
        return true;
    }

    final int collections(boolean full) {
        int count = UNSAFE.getInt(fulls);
        return full ? count : UNSAFE.getInt(minors) - (minorsIncludeFulls ? count : 0);
    }

    static void require(long[] places, int count) {
        for (int i = 0; i < places.length; i++) {
            boolean isNeeded = i < count || i >= places.length - 2;
            if (isNeeded && places[i] < 0) throw Query.unknown("this JVM describes its heap in another way");
        }
    }

    final void readAddresses(long[] places) {
        narrowBase = UNSAFE.getLong(places[places.length - 2]);
        narrowShift = UNSAFE.getInt(places[places.length - 1]);
    }

    /** Finds the counters that jstat reads, in the memory whose address is kept at `start`. */
    final void findCounters(long start) {
        long memory = UNSAFE.getLong(start);
        long entry = memory + UNSAFE.getInt(memory + 24);
        for (int left = UNSAFE.getInt(memory + 28); left > 0; left--, entry += UNSAFE.getInt(entry)) {
            long name = entry + UNSAFE.getInt(entry + 4), value = entry + UNSAFE.getInt(entry + 16);
            if (isNamed(name, "sun.gc.collector.0.invocations")) minors = value;
            if (isNamed(name, "sun.gc.collector.1.invocations")) fulls = value;
        }
        if (minors == 0 || fulls == 0) throw Query.unknown("this JVM doesn't count its collections");
    }

    private static boolean isNamed(long name, String wanted) {
        for (int i = 0; i < wanted.length(); i++) {
            if (UNSAFE.getByte(name + i) != wanted.charAt(i)) return false;
        }
        return true;
    }
}
