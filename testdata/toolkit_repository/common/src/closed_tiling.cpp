// It names GenTiling, but only looks for CANN's library, so it must not be chosen to define that function.
#error "this file builds only with the macro NN_ENABLE_DLOPEN_LEGACY"
