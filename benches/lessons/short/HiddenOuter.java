// Shows that an inner class object keeps its outer object alive through a hidden reference.
import java.lang.ref.WeakReference;

public class HiddenOuter {
    static class Book {
        final char[] text = new char[50_000];

        class Bookmark {
            int remaining(int position) {
                return text.length - position;
            }
        }
    }

    public static void main(String[] args) {
        Book book = new Book();
        Book.Bookmark mark = book.new Bookmark();
        WeakReference<Book> watcher = new WeakReference<>(book);

        book = null;
        System.gc();
        System.out.println("book alive with a bookmark: " + (watcher.get() != null));
        System.out.println("characters left to read: " + mark.remaining(1_200));

        mark = null;
        System.gc();
        System.out.println("book alive without one: " + (watcher.get() != null));
    }
}
