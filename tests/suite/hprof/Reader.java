import java.io.File;
import java.util.*;
import org.graalvm.visualvm.lib.jfluid.heap.*;

/** Prints what VisualVM's library finds in dumps of the programs that graphs.rs makes. */
public class Reader {
    static final int FIRST_LENGTH = 300;

    public static void main(String[] files) throws Exception {
        for (String file : files) {
            Heap heap = HeapFactory.createHeap(new File(file));
            System.out.println("== " + new File(file).getName());
            Map<Integer, String> nodes = new TreeMap<>();
            for (JavaClass type : heap.getAllClasses()) {
                for (Instance instance : type.getInstances()) {
                    if (number(instance) >= 0) nodes.put(number(instance), describe(heap, instance));
                }
            }
            nodes.values().forEach(System.out::println);
            if (nodes.isEmpty()) summarise(heap);
        }
    }

    /** A node has its number in a field, or in its length. Anything else has none. */
    static int number(Instance instance) {
        int length = instance instanceof ObjectArrayInstance ? ((ObjectArrayInstance) instance).getLength()
                : instance instanceof PrimitiveArrayInstance ? ((PrimitiveArrayInstance) instance).getLength() : 0;
        Object number = length == 0 ? instance.getValueOfField("number") : null;
        if (number instanceof Integer) return (Integer) number;
        boolean isFiller = instance.getJavaClass().getName().startsWith("jmem.");
        return !isFiller && length >= FIRST_LENGTH && length < FIRST_LENGTH + 100 ? length - FIRST_LENGTH : -1;
    }

    static String describe(Heap heap, Instance instance) {
        List<String> values = new ArrayList<>();
        if (instance instanceof ObjectArrayInstance) {
            for (Instance it : ((ObjectArrayInstance) instance).getValues().subList(0, 3)) values.add(name(it));
        } else if (instance instanceof PrimitiveArrayInstance) {
            for (Object it : ((PrimitiveArrayInstance) instance).getValues().subList(0, 3)) values.add("" + it);
        } else {
            Map<String, String> fields = new TreeMap<>();
            for (FieldValue it : instance.getFieldValues()) {
                String value = it instanceof ObjectFieldValue ? name(((ObjectFieldValue) it).getInstance()) : it.getValue();
                if (it.getField().getName().startsWith("f")) fields.put(it.getField().getName(), value);
            }
            values.addAll(fields.values());
        }
        return name(instance) + " " + instance.getJavaClass().getName() + " " + values + " size " + instance.getSize()
                + " retains " + instance.getRetainedSize();
    }

    static String name(Instance instance) {
        if (instance == null) return "null";
        return number(instance) >= 0 ? "n" + number(instance) : instance.getJavaClass().getName();
    }

    /** The stacks, and for each instance of a class named Held the way to it from a root. */
    static void summarise(Heap heap) {
        for (GCRoot root : heap.getGCRoots()) {
            if (root instanceof ThreadObjectGCRoot) {
                StackTraceElement[] stack = ((ThreadObjectGCRoot) root).getStackTrace();
                if (stack.length > 0) System.out.println("stack " + Arrays.toString(stack));
            }
        }
        for (JavaClass type : heap.getJavaClassesByRegExp(".*Held")) {
            for (Instance instance : type.getInstances()) {
                List<String> path = new ArrayList<>();
                for (Instance it = instance; it != null; it = it.isGCRoot() ? null : it.getNearestGCRootPointer()) {
                    path.add(it.getJavaClass().getName());
                    if (it.isGCRoot()) path.add(heap.getGCRoots(it).iterator().next().getKind());
                }
                System.out.println(String.join(" < ", path));
            }
        }
        long filler = heap.getJavaClassByName("jmem.JvmData[]").getAllInstancesSize();
        System.out.println("filler of over 100 KiB: " + (filler > 100 << 10));
    }
}
