//! `jmem.Digests`. What a digest has seen so far is a small array on the heap, as in the JDK.

use crc::{CRC_32_ISO_HDLC, Crc};
use md5::Md5;
use sha1::Sha1;
use sha2::digest::common::hazmat::SerializableState;
use sha2::{Digest, Sha256};

use super::bytes::Location;
use crate::machine::natives::lang::encoding::new_bytes;
use crate::machine::prelude::*;

static CRC: Crc<u32> = Crc::<u32>::new(&CRC_32_ISO_HDLC);

pub fn bind(name: &str) -> Option<Native> {
    Some(match name {
        "advance" => |m, a| match a.int(5) {
            16 => advance::<Md5>(m, a),
            20 => advance::<Sha1>(m, a),
            _ => advance::<Sha256>(m, a),
        },
        "crc32" => |m, a| {
            let bytes = Location::in_args(a, 1).read(m, a.int(3) as usize)?;
            m.charge(2 * bytes.len() as u64);
            // This undoes the last step, which made a checksum of the register.
            let mut digest = CRC.digest_with_initial((!a.int(0) as u32).reverse_bits());
            digest.update(&bytes);
            Ok((digest.finalize() as i32).into())
        },
        _ => return None,
    })
}

fn advance<D: Digest + SerializableState>(m: &mut Machine, a: &Args) -> Outcome {
    let (state, is_last) = (a.reference(0), a.boolean(4));
    let bytes = Location::in_args(a, 1).read(m, a.int(3) as usize)?;
    m.charge(200 + 4 * bytes.len() as u64);
    let mut digest = D::new();
    if !state.is_null() {
        let saved = m.memory.bytes(state, 0..m.memory.length(state) as usize);
        let resumed = saved[..].try_into().ok().and_then(|it| D::deserialize(it).ok());
        digest = resumed.ok_or_else(|| m.refuse("a digest whose state has been overwritten"))?;
    }
    digest.update(&bytes);
    if is_last {
        new_bytes(m, &digest.finalize())
    } else if state.is_null() {
        new_bytes(m, &digest.serialize())
    } else {
        m.memory.write_bytes(state, 0, &digest.serialize());
        Ok(state.into())
    }
}
