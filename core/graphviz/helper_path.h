#pragma once

#include "core/helper/helper_program.h"
