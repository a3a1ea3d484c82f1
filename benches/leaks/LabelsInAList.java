// flags: -Xmx128m
// Small strings in a linked list, until the heap is full.
import java.util.LinkedList;
import java.util.List;

public class LabelsInAList {
    public static void main(String[] args) {
        List<String> labels = new LinkedList<>();
        try {
            for (long n = 0; ; n++) labels.add("label " + n);
        } catch (OutOfMemoryError e) {
            labels = null;
            System.out.println("full");
        }
    }
}
