// jdk: 8
public class EscapeOnce {
    static EscapeOnce hook;
    @Override protected void finalize() throws Throwable { super.finalize(); System.out.println(Thread.currentThread().getName() + " 执行，优先级 " + Thread.currentThread().getPriority()); hook = this; }
    public static void main(String[] args) throws Exception {
        hook = new EscapeOnce();
        for (int i = 1; i <= 2; i++) {
            hook = null; System.gc(); Thread.sleep(300);
            System.out.println("第" + i + "次：" + (hook != null ? "活着" : "死了"));
        }
    }
}
