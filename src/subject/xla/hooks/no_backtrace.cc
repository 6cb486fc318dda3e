// Every failed TF_RET_CHECK walks its stack and names the frames, only to log
// them. That takes milliseconds, and properties provoke errors thousands of
// times a second. So this definition takes the place of the C library's. The
// stack of a crash comes from runner/process/crash.h.

extern "C" int backtrace(void** /*frames*/, int /*room*/) { return 0; }
