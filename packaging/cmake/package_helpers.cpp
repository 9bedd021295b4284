// PathfrontConfig.cmake compiles this into the programs that link the core.
extern "C" const char* pathfrontPackageHelpers();

const char* pathfrontPackageHelpers() {
    return PATHFRONT_HELPERS;
}
