//! Two hints to the machine. HashLife spends most of its time waiting for memory.
#![allow(unsafe_code)]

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

/// Asks Linux to back a large vector with huge pages. Random access then misses the TLB far less.
pub fn prefer_huge_pages<T>(vector: &Vec<T>) {
    const WORTHWHILE: usize = 4 << 20;
    let bytes = vector.capacity() * size_of::<T>();
    if bytes >= WORTHWHILE {
        #[cfg(target_os = "linux")]
        {
            const PAGE: usize = 4096;
            let start = vector.as_ptr().map_addr(|address| address / PAGE * PAGE);
            let length = vector.as_ptr().addr() + bytes - start.addr();
            // SAFETY: the pages are mapped, as the vector lies on them, and this advice changes
            // only how they are backed. If it fails, they stay as they were.
            unsafe { libc::madvise(start.cast_mut().cast(), length, libc::MADV_HUGEPAGE) };
        }
    }
}
