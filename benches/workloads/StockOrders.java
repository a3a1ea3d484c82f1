// Fills orders from a warehouse, throwing and catching a checked exception when stock is short.
import java.util.Random;

public class StockOrders {
    static final int ORDERS = 2300000;

    static class OutOfStockException extends Exception {
        final int missing;

        OutOfStockException(int missing) {
            super("not enough stock");
            this.missing = missing;
        }
    }

    private final int[] stock = new int[40];

    void take(int item, int amount) throws OutOfStockException {
        if (amount > stock[item]) {
            throw new OutOfStockException(amount - stock[item]);
        }
        stock[item] -= amount;
    }

    void restock(int item, int amount) {
        stock[item] += amount;
    }

    public static void main(String[] args) {
        StockOrders warehouse = new StockOrders();
        Random random = new Random(5);
        int refused = 0;
        long missing = 0;
        for (int i = 0; i < ORDERS; i++) {
            int item = random.nextInt(40);
            try {
                warehouse.take(item, 1 + random.nextInt(9));
            } catch (OutOfStockException e) {
                refused++;
                missing += e.missing;
                warehouse.restock(item, 15);
            }
        }
        System.out.println(refused + " orders refused, " + missing + " units short");
    }
}
