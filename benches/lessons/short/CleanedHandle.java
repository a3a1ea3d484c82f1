// Shows a Cleaner whose action holds no reference to its owner and runs at most once.
import java.lang.ref.Cleaner;

public class CleanedHandle {
    static final Cleaner CLEANER = Cleaner.create();

    record Release(int descriptor) implements Runnable {
        @Override
        public void run() {
            System.out.println("released descriptor " + descriptor);
        }
    }

    static class Handle implements AutoCloseable {
        private final Cleaner.Cleanable cleanable;

        Handle(int descriptor) {
            cleanable = CLEANER.register(this, new Release(descriptor));
        }

        @Override
        public void close() {
            cleanable.clean();
        }
    }

    public static void main(String[] args) {
        Handle handle = new Handle(7);
        try {
            System.out.println("using the handle");
        } finally {
            handle.close();
        }
        handle.close();
        handle = null;
        System.gc();
        System.out.println("neither a second close nor a collection releases it again");
    }
}
