// The bounds-checked C functions that the vendor's code is required to use.
#pragma once

#include <cerrno>
#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <cstring>

using errno_t = int;

#ifndef EOK
#define EOK 0
#endif
// The destination was too small, and has been cleared.
#define ERANGE_AND_RESET 162
#define EINVAL_AND_RESET 150
#define SECUREC_MEM_MAX_LEN 0x7fffffffUL

inline errno_t memmove_s(void* dest, size_t destMax, const void* src, size_t count) {
  if (destMax == 0 || destMax > SECUREC_MEM_MAX_LEN) return ERANGE;
  if (dest == nullptr) return EINVAL;
  if (src == nullptr || count > destMax) {
    std::memset(dest, 0, destMax);
    return src == nullptr ? EINVAL_AND_RESET : ERANGE_AND_RESET;
  }
  std::memmove(dest, src, count);
  return EOK;
}

inline errno_t memcpy_s(void* dest, size_t destMax, const void* src, size_t count) {
  return memmove_s(dest, destMax, src, count);
}

inline errno_t memset_s(void* dest, size_t destMax, int c, size_t count) {
  if (destMax == 0 || destMax > SECUREC_MEM_MAX_LEN) return ERANGE;
  if (dest == nullptr) return EINVAL;
  std::memset(dest, c, count > destMax ? destMax : count);
  return count > destMax ? ERANGE_AND_RESET : EOK;
}

inline errno_t strncpy_s(char* dest, size_t destMax, const char* src, size_t count) {
  if (destMax == 0 || destMax > SECUREC_MEM_MAX_LEN) return ERANGE;
  if (dest == nullptr) return EINVAL;
  size_t length = 0;
  while (src != nullptr && length < count && src[length] != '\0') ++length;
  if (src == nullptr || length >= destMax) {
    dest[0] = '\0';
    return src == nullptr ? EINVAL_AND_RESET : ERANGE_AND_RESET;
  }
  std::memmove(dest, src, length);
  dest[length] = '\0';
  return EOK;
}

inline errno_t strcpy_s(char* dest, size_t destMax, const char* src) { return strncpy_s(dest, destMax, src, destMax); }

inline errno_t strncat_s(char* dest, size_t destMax, const char* src, size_t count) {
  if (dest == nullptr) return EINVAL;
  size_t used = 0;
  while (used < destMax && dest[used] != '\0') ++used;
  const errno_t result = strncpy_s(dest + used, destMax - used, src, count);
  if (result != EOK && destMax > 0) dest[0] = '\0';
  return result;
}

inline errno_t strcat_s(char* dest, size_t destMax, const char* src) { return strncat_s(dest, destMax, src, destMax); }

// These give the number of characters written, or -1 when the text was cut short.
inline int vsnprintf_s(char* dest, size_t destMax, size_t count, const char* format, va_list arguments) {
  if (dest == nullptr || format == nullptr || destMax == 0) return -1;
  const size_t room = count < destMax ? count + 1 : destMax;
  const int length = std::vsnprintf(dest, room, format, arguments);
  return length >= 0 && static_cast<size_t>(length) < room ? length : -1;
}

inline int vsprintf_s(char* dest, size_t destMax, const char* format, va_list arguments) {
  return vsnprintf_s(dest, destMax, destMax, format, arguments);
}

inline int snprintf_s(char* dest, size_t destMax, size_t count, const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const int length = vsnprintf_s(dest, destMax, count, format, arguments);
  va_end(arguments);
  return length;
}

inline int sprintf_s(char* dest, size_t destMax, const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const int length = vsprintf_s(dest, destMax, format, arguments);
  va_end(arguments);
  return length;
}
