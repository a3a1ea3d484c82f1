// Shows a tiny stack machine that dispatches with a switch on strings.
public class StringSwitchMachine {
    public static void main(String[] args) {
        String[] program = "dup three mul swap one add add mod".split(" ");
        long[] stack = new long[8];
        int top = 0;
        stack[0] = 1;
        for (int round = 0; round < 130_000; round++) {
            for (String op : program) {
                switch (op) {
                    case "one" -> stack[++top] = 1;
                    case "three" -> stack[++top] = 3;
                    case "dup" -> { stack[top + 1] = stack[top]; top++; }
                    case "add" -> { top--; stack[top] += stack[top + 1]; }
                    case "mul" -> { top--; stack[top] *= stack[top + 1]; }
                    case "mod" -> stack[top] %= 1_000_003;
                    case "swap" -> {
                        long saved = stack[top];
                        stack[top] = stack[top - 1];
                        stack[top - 1] = saved;
                    }
                    default -> throw new IllegalArgumentException(op);
                }
            }
        }
        System.out.println(stack[0]);
    }
}
