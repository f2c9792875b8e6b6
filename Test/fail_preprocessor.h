#pragma once
#define MIX(a, b) mix(a, b, 0.5)
