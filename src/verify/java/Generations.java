package jmem;

import sun.misc.Unsafe;

/** The spaces of Serial, CMS and Parallel: Eden, two survivor spaces and the old generation. */
@SuppressWarnings({"deprecation", "removal"})
final class Generations extends Spaces {
    private static final Unsafe UNSAFE = Vm.UNSAFE;

    /** Where each space's address is kept. */
    private final long eden, from, to, old;
    /** The offsets of a space's fields. */
    private final long bottom, top, end;

    private Generations(long young, long old, long[] places, int first) {
        this.eden = young + places[first];
        this.from = young + places[first + 1];
        this.to = young + places[first + 2];
        this.old = old + places[first + 3];
        bottom = places[first + 4];
        top = places[first + 5];
        end = places[first + 6];
    }

    static Generations serial() {
        long[] places = Vm.locate(
            "Universe::_collectedHeap "
                + ", GenCollectedHeap::_gens GenCollectedHeap::_young_gen SerialHeap::_young_gen "
                + ", DefNewGeneration::_eden_space , DefNewGeneration::_from_space , DefNewGeneration::_to_space "
                + ", OneContigSpaceCardGeneration::_the_space TenuredGeneration::_the_space "
                + ", Space::_bottom ContiguousSpace::_bottom , ContiguousSpace::_top , Space::_end ContiguousSpace::_end "
                + ", GenCollectedHeap::_old_gen SerialHeap::_old_gen "
                + ", CollectedHeap::_total_collections , Generation::_stat_record , Generation::StatRecord::invocations "
                + ", " + ADDRESSES,
            15);
        require(places, 9);
        long heap = UNSAFE.getLong(places[0]);
        long young = UNSAFE.getLong(heap + places[1]);
        long old = UNSAFE.getLong(heap + (places[9] < 0 ? places[1] + 8 : places[9]));
        Generations spaces = new Generations(young, old, places, 2);
        spaces.readAddresses(places);
        if (places[11] >= 0) {
            spaces.minors = young + places[11] + places[12];
            spaces.fulls = old + places[11] + places[12];
        } else {
            // Where generations don't count their runs, the count of full collections follows that of all.
            spaces.minors = heap + places[10];
            spaces.fulls = spaces.minors + 4;
            spaces.minorsIncludeFulls = true;
        }
        return spaces;
    }

    static Generations parallel() {
        long[] places = Vm.locate(
            "ParallelScavengeHeap::_young_gen , ParallelScavengeHeap::_old_gen "
                + ", PSYoungGen::_eden_space , PSYoungGen::_from_space , PSYoungGen::_to_space , PSOldGen::_object_space "
                + ", ImmutableSpace::_bottom MutableSpace::_bottom , MutableSpace::_top "
                + ", ImmutableSpace::_end MutableSpace::_end , PerfMemory::_start , " + ADDRESSES,
            12);
        require(places, 10);
        Generations spaces = new Generations(UNSAFE.getLong(places[0]), UNSAFE.getLong(places[1]), places, 2);
        spaces.readAddresses(places);
        spaces.findCounters(places[9]);
        return spaces;
    }

    private long read(long space, long field) {
        return UNSAFE.getLong(UNSAFE.getLong(space) + field);
    }

    private long filled(long space) {
        return read(space, top) - read(space, bottom);
    }

    private long tenured() {
        if (Heap.IS_MARK_SWEEP) throw Query.unknown("the old generation of CMS can't be read");
        return old;
    }

    private boolean holds(long space, long address) {
        return read(space, bottom) <= address && address < read(space, end);
    }

    @Override
    long used(Query area) {
        if (area == Query.survivor) return filled(from) + filled(to);
        return area == Query.humongous ? 0 : filled(area == Query.old ? tenured() : eden);
    }

    @Override
    long capacity(Query area) {
        long space = area == Query.eden ? eden : area == Query.survivor ? from : tenured();
        return area == Query.humongous ? 0 : read(space, end) - read(space, bottom);
    }

    @Override
    long room() {
        return read(eden, end) - read(eden, top);
    }

    @Override
    Query areaAt(long address) {
        if (holds(eden, address)) return Query.eden;
        if (holds(from, address) || holds(to, address)) return Query.survivor;
        return Heap.IS_MARK_SWEEP || Query.jdk > 7 || holds(old, address) ? Query.old : Query.permgen;
    }
}
