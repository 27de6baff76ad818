//! The header of a GGUF file, version 3. The tensors' data follows it, each padded.

use super::Encoding;

const VERSION: u32 = 3;
const ALIGNMENT: usize = 32;

#[derive(Default)]
pub(super) struct Header {
    key_count: u64,
    keys: Vec<u8>,
    tensor_count: u64,
    tensors: Vec<u8>,
    data_bytes: usize,
}

impl Header {
    pub fn set<V: Value>(&mut self, key: &str, value: V) {
        self.key_count += 1;
        key.push_to(&mut self.keys);
        V::TYPE.push_to(&mut self.keys);
        value.push_to(&mut self.keys);
    }

    /// Announces the next tensor, whose `shape` is outermost first.
    pub fn add_tensor(&mut self, name: &str, shape: &[usize], encoding: Encoding) {
        self.tensor_count += 1;
        name.push_to(&mut self.tensors);
        (shape.len() as u32).push_to(&mut self.tensors);
        shape.iter().rev().for_each(|&size| (size as u64).push_to(&mut self.tensors));
        (encoding as u32).push_to(&mut self.tensors);
        (self.data_bytes as u64).push_to(&mut self.tensors);
        self.data_bytes += encoding.bytes_for(shape.iter().product()).next_multiple_of(ALIGNMENT);
    }

    pub fn into_bytes(self) -> Vec<u8> {
        let mut out = b"GGUF".to_vec();
        VERSION.push_to(&mut out);
        self.tensor_count.push_to(&mut out);
        self.key_count.push_to(&mut out);
        out.extend(self.keys);
        out.extend(self.tensors);
        out.extend(padding(out.len()));
        out
    }
}

/// What must follow this many bytes.
pub(super) fn padding(bytes: usize) -> &'static [u8] {
    &[0; ALIGNMENT][..bytes.next_multiple_of(ALIGNMENT) - bytes]
}

pub(super) trait Value {
    /// GGUF's number for the type.
    const TYPE: u32;

    fn push_to(self, out: &mut Vec<u8>);
}

macro_rules! numbers {
    ($($number:ty = $type:literal),*) => {$(
        impl Value for $number {
            const TYPE: u32 = $type;

            fn push_to(self, out: &mut Vec<u8>) {
                out.extend(self.to_le_bytes());
            }
        }
    )*};
}

numbers!(u32 = 4, i32 = 5, f32 = 6, u64 = 10);

impl Value for bool {
    const TYPE: u32 = 7;

    fn push_to(self, out: &mut Vec<u8>) {
        out.push(self.into());
    }
}

impl Value for &str {
    const TYPE: u32 = 8;

    fn push_to(self, out: &mut Vec<u8>) {
        (self.len() as u64).push_to(out);
        out.extend(self.as_bytes());
    }
}

impl<V: Value> Value for Vec<V> {
    const TYPE: u32 = 9;

    fn push_to(self, out: &mut Vec<u8>) {
        V::TYPE.push_to(out);
        (self.len() as u64).push_to(out);
        self.into_iter().for_each(|value| value.push_to(out));
    }
}
