//! Reads safetensors a few rows at a time, so that a model of any size converts in little memory.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use half::{bf16, f16};
use safetensors::tensor::{Dtype, Metadata};
use skippy_protocol::app::Step;

use super::{Encoding, unsupported};
use crate::job::Job;

const ROWS_AT_ONCE: usize = 64;

pub(super) struct Tensor {
    pub name: String,
    /// Outermost first, as PyTorch has it. ggml lists the same layout innermost first.
    pub shape: Vec<usize>,
    dtype: Dtype,
    file: PathBuf,
    offset: u64,
}

/// Every tensor of every safetensors file in the folder, in the order of their names.
pub(super) fn tensors(folder: &Path) -> io::Result<Vec<Tensor>> {
    let mut tensors = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.extension().is_some_and(|extension| extension == "safetensors") {
            tensors.extend(tensors_of_file(&path)?);
        }
    }
    tensors.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(tensors)
}

fn tensors_of_file(path: &Path) -> io::Result<Vec<Tensor>> {
    let mut file = File::open(path)?;
    let mut length = [0; 8];
    file.read_exact(&mut length)?;
    let header = io::read_to_string((&file).take(u64::from_le_bytes(length)))?;
    let metadata: Metadata = serde_json::from_str(&header)?;
    let data_start = file.stream_position()?;
    // The header agrees with itself, so this bounds every shape before memory is set aside for it.
    if metadata.data_len() as u64 > file.metadata()?.len().saturating_sub(data_start) {
        return Err(unsupported("a tensor that ends after its file".to_owned()));
    }
    let tensors = metadata.tensors().into_iter().map(|(name, info)| Tensor {
        name,
        shape: info.shape.clone(),
        dtype: info.dtype,
        file: path.to_owned(),
        offset: data_start + info.data_offsets.0 as u64,
    });
    Ok(tensors.collect())
}

impl Tensor {
    pub fn values(&self) -> usize {
        self.shape.iter().product()
    }

    fn row_length(&self) -> usize {
        self.shape.last().copied().unwrap_or(1)
    }

    fn stored_bytes(&self, values: usize) -> usize {
        values * self.dtype.bitsize() / 8
    }

    fn decode(&self, bytes: &[u8]) -> io::Result<Vec<f32>> {
        fn each<const N: usize>(bytes: &[u8], read: impl Fn([u8; N]) -> f32) -> Vec<f32> {
            bytes.as_chunks().0.iter().map(|&value| read(value)).collect()
        }
        match self.dtype {
            Dtype::F32 => Ok(each(bytes, f32::from_le_bytes)),
            Dtype::F16 => Ok(each(bytes, |value| f16::from_le_bytes(value).to_f32())),
            Dtype::BF16 => Ok(each(bytes, |value| bf16::from_le_bytes(value).to_f32())),
            other => Err(unsupported(format!("the type {other} of {}", self.name))),
        }
    }
}

#[derive(Clone, Copy)]
pub(super) enum RowOrder {
    AsStored,
    /// Transformers keeps the two halves of each rotary pair half a head apart, and llama.cpp
    /// wants them side by side.
    RotaryPairs {
        head_size: usize,
    },
}

/// Copies tensors into a converted model, and reports how far it has got through all of them.
pub(super) struct Copier<'a> {
    job: &'a mut Job,
    done: u64,
    total: u64,
}

impl<'a> Copier<'a> {
    pub fn new(tensors: &[Tensor], job: &'a mut Job) -> Self {
        let total = tensors.iter().map(|tensor| tensor.stored_bytes(tensor.values()) as u64).sum();
        Self { job, done: 0, total }
    }

    pub fn copy(
        &mut self,
        tensor: &Tensor,
        order: RowOrder,
        encoding: Encoding,
        out: &mut impl Write,
    ) -> io::Result<()> {
        let row_length = tensor.row_length();
        if !encoding.suits(row_length) {
            return Err(unsupported(format!("the row length {row_length} of {}", tensor.name)));
        }
        let rows = match order {
            RowOrder::AsStored => ROWS_AT_ONCE,
            RowOrder::RotaryPairs { head_size } => match tensor.shape[..] {
                [rows, _] if rows.is_multiple_of(head_size) => head_size,
                _ => return Err(unsupported(format!("part of a head in {}", tensor.name))),
            },
        };
        let mut file = File::open(&tensor.file)?;
        file.seek(SeekFrom::Start(tensor.offset))?;
        let mut bytes = Vec::new();
        let mut left = tensor.values();
        while left > 0 {
            let count = left.min(rows * row_length);
            bytes.resize(tensor.stored_bytes(count), 0);
            file.read_exact(&mut bytes)?;
            let mut values = tensor.decode(&bytes)?;
            if let RowOrder::RotaryPairs { .. } = order {
                values = interleave_halves(&values, row_length);
            }
            out.write_all(&encoding.encode(&values))?;
            left -= count;
            self.done += bytes.len() as u64;
            self.job.advance(Step::Converting, self.done, self.total)?;
        }
        Ok(())
    }
}

fn interleave_halves(head: &[f32], row_length: usize) -> Vec<f32> {
    let (first, second) = head.split_at(head.len() / 2);
    let pairs = first.chunks(row_length).zip(second.chunks(row_length));
    pairs.flat_map(|(first, second)| [first, second]).collect::<Vec<_>>().concat()
}
