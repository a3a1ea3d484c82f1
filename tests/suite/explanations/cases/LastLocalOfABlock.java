public class LastLocalOfABlock {
    public static void main(String[] args) {
        { byte[] first = new byte[150_000_000]; }
        byte[] second = new byte[150_000_000];
    }
}
