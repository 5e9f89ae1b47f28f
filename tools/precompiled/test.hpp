// The outside headers that nearly every test includes.
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "library.hpp"
