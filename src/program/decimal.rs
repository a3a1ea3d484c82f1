//! Floating-point numbers as digits, in Java's notations.

use crate::settings::Release;

/// The magnitude `0.digits × 10^point`. The digits are ASCII, with no zero at either end.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Decimal {
    digits: Vec<u8>,
    point: i64,
}

impl Decimal {
    /// The digits that `Double.toString` shows for a finite value.
    pub fn of_double(value: f64, release: Release) -> Decimal {
        Decimal::of(value, ryu::Buffer::new().format_finite(value.abs()), 53, release)
    }

    fn of(value: f64, shortest: &str, precision: i32, release: Release) -> Decimal {
        let value = value.abs();
        if !release.prints_shortest_decimals() {
            let is_power_of_two = value.to_bits() << 12 == 0;
            if value.fract() == 0.0 && value < 2f64.powi(63) {
                return Decimal::of_whole(value as u64, precision);
            } else if value > 1e-37 && (value.fract() == 0.0 || is_power_of_two) {
                let scale = libm::ilogb(value) - precision - i32::from(is_power_of_two);
                return Decimal::within(value, libm::scalbn(1.0, scale));
            }
        }
        let shortest = Decimal::parse(shortest);
        // Java always shows two digits, and then the closest two.
        let is_tiny = shortest.digits.len() == 1 && shortest.point < -36;
        if is_tiny { Decimal::parse(&format!("{value:.1e}")) } else { shortest }
    }

    /// Older releases drop only the digits that lie well below the last bit.
    fn of_whole(value: u64, precision: i32) -> Decimal {
        let spare_bits = 62 - value.leading_zeros() as i32 - precision;
        let dropped = (1u64 << spare_bits.max(0)).ilog10();
        let exact = Decimal::parse(&value.to_string());
        exact.rounded(exact.point - i64::from(dropped))
    }

    /// Older releases stop at the first digit that comes closer than `margin`. They pass over a
    /// shorter number that is exactly that far away, such as `1.0E23`.
    fn within(value: f64, margin: f64) -> Decimal {
        let places = 20 + libm::ilogb(value).unsigned_abs() as usize;
        let [exact, margin] = [value, margin].map(|it| Decimal::parse(&format!("{it:.places$e}")));
        let is_close = |error: Decimal| {
            error.digits.is_empty() || (error.point, &error.digits) < (margin.point, &margin.digits)
        };
        for keep in 2..exact.digits.len() {
            let (head, tail) = exact.digits.split_at(keep);
            let mut complement: Vec<u8> = tail.iter().map(|digit| b'9' - digit + b'0').collect();
            complement[tail.len() - 1] += 1;
            let close = |digits| is_close(Decimal::trimmed(digits, exact.point - keep as i64));
            let next = match (close(tail.to_vec()), close(complement)) {
                (false, false) => continue,
                (true, true) if tail == b"5" && head[keep - 1] % 2 == 0 => b'0',
                (true, true) => tail[0],
                (_, up) => b'0' + 9 * u8::from(up),
            };
            let digits = [head, &[next]].concat();
            return Decimal { digits, point: exact.point }.rounded(keep as i64);
        }
        exact
    }

    /// Reads unsigned text such as `12.5` or `1.25e1`.
    pub fn parse(text: &str) -> Decimal {
        let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let whole = mantissa.find('.').unwrap_or(mantissa.len()) as i64;
        let digits = mantissa.bytes().filter(u8::is_ascii_digit).collect();
        Decimal::trimmed(digits, whole + exponent.parse().unwrap_or(0))
    }

    fn trimmed(mut digits: Vec<u8>, point: i64) -> Decimal {
        while digits.pop_if(|digit| *digit == b'0').is_some() {}
        let leading = digits.iter().take_while(|&&digit| digit == b'0').count();
        digits.drain(..leading);
        Decimal { point: if digits.is_empty() { 1 } else { point - leading as i64 }, digits }
    }

    /// Rounded half up to this many significant digits.
    pub fn rounded(&self, keep: i64) -> Decimal {
        let kept = keep.min(self.digits.len() as i64);
        let mut digits: Vec<u8> = (-1..kept).map(|index| self.digit(index)).collect();
        if self.digit(keep) >= b'5' {
            while digits.pop_if(|digit| *digit == b'9').is_some() {}
            if let Some(last) = digits.last_mut() {
                *last += 1;
            }
        }
        Decimal::trimmed(digits, self.point + 1)
    }

    fn digit(&self, index: i64) -> u8 {
        usize::try_from(index).ok().and_then(|it| self.digits.get(it)).copied().unwrap_or(b'0')
    }

    fn span(&self, indices: std::ops::Range<i64>) -> String {
        indices.map(|index| char::from(self.digit(index))).collect()
    }

    /// The power of ten of the first digit.
    pub fn exponent(&self) -> i64 {
        self.point - 1
    }

    /// The digits before the point and exactly `places` after it.
    pub fn fixed(&self, places: i64) -> (String, String) {
        let it = self.rounded(self.point + places);
        (it.span((it.point - 1).min(0)..it.point), it.span(it.point..it.point + places))
    }

    /// The first digit, exactly `places` more, and the exponent.
    pub fn scientific(&self, places: i64) -> (String, String, i64) {
        let it = self.rounded(1 + places);
        (it.span(0..1), it.span(1..1 + places), it.exponent())
    }

    fn java_notation(&self) -> String {
        let count = self.digits.len() as i64;
        if (-3..7).contains(&self.exponent()) {
            let (whole, fraction) = self.fixed((count - self.point).max(1));
            format!("{whole}.{fraction}")
        } else {
            let (first, rest, exponent) = self.scientific((count - 1).max(1));
            format!("{first}.{rest}E{exponent}")
        }
    }
}

fn signed(value: f64, finite: impl FnOnce() -> String) -> String {
    if value.is_nan() {
        return "NaN".into();
    }
    let magnitude = if value.is_finite() { finite() } else { "Infinity".into() };
    if value.is_sign_negative() { format!("-{magnitude}") } else { magnitude }
}

/// As `Double.toString`.
pub fn double_text(value: f64, release: Release) -> String {
    signed(value, || Decimal::of_double(value, release).java_notation())
}

/// As `Float.toString`.
pub fn float_text(value: f32, release: Release) -> String {
    signed(value.into(), || {
        let mut buffer = ryu::Buffer::new();
        Decimal::of(value.into(), buffer.format_finite(value.abs()), 24, release).java_notation()
    })
}

/// As `toHexString`, for a type whose least normal value is `2^least_exponent`.
pub fn hex_text(value: f64, least_exponent: i32) -> String {
    signed(value, || {
        let exponent = if value == 0.0 { 0 } else { libm::ilogb(value).max(least_exponent) };
        let significand = libm::scalbn(value.abs(), 52 - exponent) as u64;
        let fraction = format!("{:013x}", significand & ((1 << 52) - 1));
        format!("0x{}.{:0<1}p{exponent}", significand >> 52, fraction.trim_end_matches('0'))
    })
}
