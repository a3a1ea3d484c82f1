package jmem;

import sun.misc.Unsafe;

/** The regions of G1. */
@SuppressWarnings({"deprecation", "removal"})
final class Regions extends Spaces {
    private static final Unsafe UNSAFE = Vm.UNSAFE;
    /** The tags of a region's type. Any other is one of the old generation. */
    private static final int FREE = 0, EDEN = 2, SURVIVOR = 3, HUMONGOUS_BIT = 4;

    private final long[] places = Vm.locate(
        "Universe::_collectedHeap , G1CollectedHeap::_hrm "
            + ", HeapRegionManager::_regions G1HeapRegionManager::_regions "
            + ", G1HeapRegionTable::_base , G1HeapRegionTable::_length "
            + ", G1HeapRegionTable::_biased_base , G1HeapRegionTable::_shift_by "
            + ", Space::_bottom , PerfMemory::_start , HeapRegion::_bottom G1HeapRegion::_bottom "
            + ", G1ContiguousSpace::_top HeapRegion::_top G1HeapRegion::_top "
            + ", HeapRegion::_type G1HeapRegion::_type , " + ADDRESSES,
        14);
    private final long table = UNSAFE.getLong(places[0]) + places[1] + places[2];
    private final long bottom = places[9] < 0 ? places[7] : places[9];
    private final long top = places[10];
    private final long type = places[11];

    Regions() {
        require(places, 7);
        readAddresses(places);
        findCounters(places[8]);
    }

    @Override
    boolean describesAreas() {
        return type >= 0;
    }

    private Query areaOf(long region) {
        if (!describesAreas()) throw Query.unknown("this JVM doesn't tell what each region is for");
        int tag = region == 0 ? FREE : UNSAFE.getInt(region + type);
        if (tag == FREE) return null;
        if (tag == EDEN || tag == SURVIVOR) return tag == EDEN ? Query.eden : Query.survivor;
        return (tag & HUMONGOUS_BIT) != 0 ? Query.humongous : Query.old;
    }

    @Override
    long used(Query area) {
        long used = 0;
        for (long index = UNSAFE.getLong(table + places[4]) - 1; index >= 0; index--) {
            long region = UNSAFE.getLong(UNSAFE.getLong(table + places[3]) + 8 * index);
            if (areaOf(region) == area) used += UNSAFE.getLong(region + top) - UNSAFE.getLong(region + bottom);
        }
        return used;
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
        long index = address >>> UNSAFE.getInt(table + places[6]);
        return areaOf(UNSAFE.getLong(UNSAFE.getLong(table + places[5]) + 8 * index));
    }
}
