// jdk: 8 17 25
// A repeated group needs stack only if it has a choice, is not possessive, and is reached.
public class OnlySomeGroupsRecurse {
    public static void main(String[] args) {
        StringBuilder text = new StringBuilder("<");
        for (int i = 0; i < 12000; i++) text.append("ab");
        for (String pattern : new String[] {"<(ab)*", "<[ab]*", "<(a|b)*+", "<(a|b)*", "<(?:a+b)+c", ">(a|b)*", "<(.|\\n)*?b$", "<(a|c)*.*", "<(x|(a|b)*)"}) {
            try {
                System.out.println(pattern + " " + text.toString().matches(pattern) + " " + "<abab".matches(pattern));
            } catch (StackOverflowError e) {
                System.out.println(pattern + " overflows");
            }
        }
    }
}
