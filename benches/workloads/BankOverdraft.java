// jdk: 17
// Exceptions: a checked exception with data, thrown one frame down and caught in a loop.
public class BankOverdraft {
    static class NoFunds extends Exception {
        final int missing;
        NoFunds(int missing) { super("not enough money"); this.missing = missing; }
    }
    static class Account {
        int balance;
        void withdraw(int amount) throws NoFunds {
            if (amount > balance) throw new NoFunds(amount - balance);
            balance -= amount;
        }
    }
    public static void main(String[] args) {
        Account account = new Account();
        long missing = 0, attempts = 0;
        for (int i = 0; i < 2_500_000; i++) {
            try {
                account.withdraw(i % 90 + 10);
            } catch (NoFunds e) {
                missing += e.missing;
                account.balance += 120;
            } finally {
                attempts++;
            }
        }
        System.out.println(missing + " " + attempts + " " + account.balance);
    }
}
