package jmem;

import sun.misc.Unsafe;

/** The regions of G1. */
@SuppressWarnings({"deprecation", "removal"})
final class Regions extends Spaces {
    private static final Unsafe UNSAFE = Vm.UNSAFE;
    /** The tags of a region's type. Any other is one of the old generation. */
    private static final int EDEN = 2, SURVIVOR = 3, HUMONGOUS_BIT = 4;

    private final long[] places = Vm.locate(
        "Universe::_collectedHeap , G1CollectedHeap::_hrm "
            + ", HeapRegionManager::_regions G1HeapRegionManager::_regions "
            + ", G1HeapRegionTable::_biased_base , G1HeapRegionTable::_shift_by , PerfMemory::_start "
            + ", HeapRegion::_type G1HeapRegion::_type , " + ADDRESSES,
        9);
    private final long table = UNSAFE.getLong(places[0]) + places[1] + places[2];
    private final long type = places[6];

    Regions() {
        require(places, 6);
        readAddresses(places);
        findCounters(places[5]);
    }

    @Override
    boolean describesAreas() {
        return type >= 0;
    }

    @Override
    boolean measuresUse() {
        return false;
    }

    @Override
    long used(Query area) {
        throw Query.unknown("G1 counts the use of a region only now and then");
    }

    @Override
    long capacity(Query area) {
        throw Query.unknown("G1 gives no area a capacity of its own");
    }

    @Override
    long room() {
        return Long.MAX_VALUE;
    }

    @Override
    Query areaAt(long address) {
        if (!describesAreas()) throw Query.unknown("this JVM doesn't tell what each region is for");
        long index = address >>> UNSAFE.getInt(table + places[4]);
        int tag = UNSAFE.getInt(UNSAFE.getLong(UNSAFE.getLong(table + places[3]) + 8 * index) + type);
        if (tag == EDEN || tag == SURVIVOR) return tag == EDEN ? Query.eden : Query.survivor;
        return (tag & HUMONGOUS_BIT) != 0 ? Query.humongous : Query.old;
    }
}
