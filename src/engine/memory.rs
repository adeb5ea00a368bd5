//! What HashLife asks of the machine. It spends most of its time waiting for memory.
#![allow(unsafe_code)]

use std::sync::atomic::AtomicU32;

use crate::base::control::Control;

const PAGE: usize = 4096;
/// A vector of so many bytes is worth asking for all its pages, or for huge ones.
const MIDDLING: usize = 128 << 10;
const LARGE: usize = 4 << 20;

/// Zeros straight from the system, which clears each page only when it is first touched.
pub fn zeroed_atomics(length: usize) -> Vec<AtomicU32> {
    let layout = std::alloc::Layout::array::<AtomicU32>(length.max(1)).expect("it fits in memory");
    // SAFETY: the layout is not empty and is the vector's own, and zero is a valid atomic.
    unsafe {
        let start = std::alloc::alloc_zeroed(layout);
        if start.is_null() {
            std::alloc::handle_alloc_error(layout);
        }
        Vec::from_raw_parts(start.cast(), length, length.max(1))
    }
}

/// Asks for `value` to be brought into the cache.
#[inline(always)]
pub fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch changes nothing that a program can see, and every x86-64 has it.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(
            std::ptr::from_ref(value).cast(),
        );
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = value;
}

/// Whether memory that is reserved and never used counts against a limit, as under `ulimit -v`.
pub fn is_address_space_limited() -> bool {
    #[cfg(target_os = "linux")]
    return [libc::RLIMIT_AS, libc::RLIMIT_DATA].into_iter().any(|resource| {
        let mut limit = libc::rlimit { rlim_cur: libc::RLIM_INFINITY, rlim_max: 0 };
        // SAFETY: it only fills in `limit`.
        unsafe { libc::getrlimit(resource, &mut limit) };
        limit.rlim_cur != libc::RLIM_INFINITY
    });
    #[cfg(not(target_os = "linux"))]
    false
}

/// Whether `bytes` can be had with some to spare, as the rest of the program aborts without any.
pub fn can_spare(bytes: usize) -> bool {
    const HEADROOM: usize = 32 << 20;
    let mut trial = Vec::<u8>::new();
    !is_address_space_limited()
        || std::hint::black_box(&mut trial).try_reserve_exact(bytes + HEADROOM).is_ok()
}

/// In a web page, gets `bytes` ready for an allocation that is about to be filled in one go. The first
/// write to new memory is slow enough to freeze the page, so it is made here, a little at a time.
pub fn warm_up(bytes: usize, control: &Control) {
    let mut block = Vec::<u8>::new();
    if cfg!(target_family = "wasm") && block.try_reserve_exact(bytes).is_ok() {
        for page in block.spare_capacity_mut().chunks_mut(PAGE) {
            std::hint::black_box(page[0].write(0));
            control.give_way();
        }
    }
}

/// Asks Linux to back a large vector with huge pages. Random access then misses the TLB far less.
pub fn prefer_huge_pages<T>(vector: &Vec<T>) {
    advise(vector, LARGE..usize::MAX, Advice::HugePages);
}

/// Asks Linux for all the pages of a table that is about to be probed all over. Each would otherwise fault twice,
/// when it is read and when it is written. A very large one is left to the threads that fill it.
pub fn fill_in_pages<T>(vector: &Vec<T>) {
    advise(vector, MIDDLING..32 << 20, Advice::FillIn);
}

/// The same for a vector that is too small for huge pages. That takes half as long as a fault for each page.
pub fn fill_in_small_pages<T>(vector: &Vec<T>) {
    advise(vector, MIDDLING..LARGE, Advice::FillIn);
}

enum Advice {
    HugePages,
    FillIn,
}

/// Only for a vector of so many `bytes`.
#[cfg_attr(not(target_os = "linux"), allow(unused_variables))]
fn advise<T>(vector: &Vec<T>, bytes: std::ops::Range<usize>, advice: Advice) {
    let own = vector.capacity() * size_of::<T>();
    if bytes.contains(&own) {
        #[cfg(target_os = "linux")]
        {
            let start = vector.as_ptr().map_addr(|address| address / PAGE * PAGE);
            let length = vector.as_ptr().addr() + own - start.addr();
            let advice = match advice {
                Advice::HugePages => libc::MADV_HUGEPAGE,
                Advice::FillIn => libc::MADV_POPULATE_WRITE,
            };
            // SAFETY: the pages are mapped, as the vector lies on them, and this advice changes
            // only how they are backed. If it fails, they stay as they were.
            unsafe { libc::madvise(start.cast_mut().cast(), length, advice) };
        }
    }
}
