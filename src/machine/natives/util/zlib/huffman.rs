//! Huffman codes of limited length, with ties broken as zlib breaks them.

/// The length of each symbol's code, up to the last that has one. At least two do.
pub fn lengths(counts: &[u32], limit: u8) -> Vec<u8> {
    let mut used: Vec<usize> = (0..counts.len()).filter(|&it| counts[it] > 0).collect();
    while used.len() < 2 {
        let next = used.last().map_or(0, |last| last + 1);
        used.push(if next <= 2 { next } else { 0 });
    }
    let mut lengths = vec![0; used.iter().max().map_or(0, |last| last + 1)];
    let (merged, parents) = merge(counts, used);

    let (mut depths, mut with_length, mut too_deep) = (vec![0; parents.len()], [0; 16], 0);
    for &node in merged.iter().rev() {
        let depth = depths[parents[node]] + 1;
        too_deep += i32::from(depth > limit);
        depths[node] = depth.min(limit);
        if node < counts.len() {
            lengths[node] = depths[node];
            with_length[usize::from(depths[node])] += 1;
        }
    }
    if too_deep > 0 {
        let limit = usize::from(limit);
        // Each round moves a leaf one level down, and makes one that was too deep its sibling.
        for _ in 0..(too_deep + 1) / 2 {
            let level = (1..limit).rfind(|&it| with_length[it] > 0).unwrap_or(1);
            with_length[level] -= 1;
            with_length[level + 1] += 2;
            with_length[limit] -= 1;
        }
        let falling = (1..=limit).rev().flat_map(|it| std::iter::repeat_n(it, with_length[it]));
        let rarest_first = merged.iter().filter(|&&node| node < counts.len());
        rarest_first.zip(falling).for_each(|(&symbol, length)| lengths[symbol] = length as u8);
    }
    lengths
}

/// The nodes in the order in which they were joined, and each one's parent.
fn merge(counts: &[u32], mut heap: Vec<usize>) -> (Vec<usize>, Vec<usize>) {
    // A node's weight, then its height.
    let mut keys: Vec<(u32, u32)> = counts.iter().map(|&it| (it.max(1), 0)).collect();
    let (mut merged, mut parents) = (Vec::new(), vec![0; 2 * counts.len()]);
    (0..heap.len() / 2).rev().for_each(|at| sink(&mut heap, &keys, at));
    while heap.len() > 1 {
        let first = heap.swap_remove(0);
        sink(&mut heap, &keys, 0);
        let second = std::mem::replace(&mut heap[0], keys.len());
        merged.extend([first, second]);
        (parents[first], parents[second]) = (keys.len(), keys.len());
        keys.push((keys[first].0 + keys[second].0, keys[first].1.max(keys[second].1) + 1));
        sink(&mut heap, &keys, 0);
    }
    (merged, parents)
}

fn sink(heap: &mut [usize], keys: &[(u32, u32)], mut at: usize) {
    while 2 * at + 1 < heap.len() {
        let left = 2 * at + 1;
        let takes_right = heap.get(left + 1).is_some_and(|&it| keys[it] <= keys[heap[left]]);
        let child = left + usize::from(takes_right);
        if keys[heap[at]] <= keys[heap[child]] {
            break;
        }
        heap.swap(at, child);
        at = child;
    }
}

/// The canonical code of each symbol, with its first bit lowest.
pub fn codes(lengths: &[u8]) -> Vec<u16> {
    let (mut codes, mut next) = (vec![0; lengths.len()], 0u32);
    for length in 1..16 {
        for symbol in (0..lengths.len()).filter(|&it| lengths[it] == length) {
            codes[symbol] = (next.reverse_bits() >> (32 - length)) as u16;
            next += 1;
        }
        next *= 2;
    }
    codes
}
