//! A division by a constant is a multiplication by its reciprocal.

use crate::support::passes;

#[test]
fn dividing_by_a_constant_is_dividing_by_a_variable() {
    let powers = (1..31).flat_map(|bits| [(1 << bits) - 1, 1 << bits, (1 << bits) + 1]);
    let divisors = powers.chain(2..200).chain([1_000_000_007, i32::MAX]);
    let checks = divisors
        .map(|it| format!("for (int n : dividends({it})) check(n, {it}, n / {it}, n % {it});\n"));
    let helpers = "
        static java.util.Random random = new java.util.Random(1);
        static int right;
        static int[] dividends(int d) {
            int most = Integer.MAX_VALUE, last = most / d * d;
            int[] edges = {0, 1, -1, d, -d, last, last - 1, -last, most, most + 1};
            int[] all = java.util.Arrays.copyOf(edges, 100);
            for (int i = edges.length; i < all.length; i++) all[i] = random.nextInt();
            return all;
        }
        static void check(int n, int d, int quotient, int remainder) {
            if (quotient == n / d && remainder == n % d) right++;
        }";
    let checks: Vec<String> = checks.collect();
    passes(&format!("{helpers}\n{}expect right == {};", checks.concat(), checks.len() * 100));
}
