#pragma once

#include "heaps.h"
#include "shaders.h"

constexpr VkExtent2D kPictureSize = {480, 320};
constexpr uint32_t kBallCount = 6;

// Makes the scene's resources and writes them into the heaps, whichever form those have.
shaders_Push WriteScene(Gpu& gpu, Heaps& heaps);
