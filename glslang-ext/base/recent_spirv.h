#pragma once

#include <spirv/unified1/spirv.hpp>

// What SPIR-V has gained since the oldest SPIRV-Headers that we build with.
namespace glslang_ext::recent {

// SPV_EXT_ocp_microscaling_types
constexpr auto kOpBitcastExtract = static_cast<spv::Op>(4195);
constexpr auto kEncodingE2m3 = static_cast<spv::FPEncoding>(4223);
constexpr auto kEncodingE3m2 = static_cast<spv::FPEncoding>(4224);
constexpr auto kEncodingE2m1 = static_cast<spv::FPEncoding>(4225);
constexpr auto kEncodingUe8m0 = static_cast<spv::FPEncoding>(4226);
constexpr auto kEncodingMxint8 = static_cast<spv::FPEncoding>(4227);
constexpr auto kCapabilityFloat6 = static_cast<spv::Capability>(4228);
constexpr auto kCapabilityFloat4 = static_cast<spv::Capability>(4229);
constexpr auto kCapabilityUe8m0 = static_cast<spv::Capability>(4230);
constexpr auto kCapabilityMxint8 = static_cast<spv::Capability>(4231);
constexpr auto kCapabilityBitcastExtract = static_cast<spv::Capability>(4232);

// SPV_EXT_cooperative_matrix_maintenance1, which shares the rest with SPV_NV_cooperative_matrix2
constexpr auto kOpMatrixGetCoordinate = static_cast<spv::Op>(5363);
constexpr auto kCapabilityMatrixConversions = static_cast<spv::Capability>(5429);
constexpr auto kCapabilityMatrixGetCoordinate = static_cast<spv::Capability>(5438);
constexpr auto kDecorationMatrixTranspose = static_cast<spv::Decoration>(5440);

// SPV_NV_cooperative_matrix_decode_vector
constexpr auto kCapabilityDecodeVector = static_cast<spv::Capability>(5447);
constexpr unsigned kDecodeVectorFuncMask = 4;

// SPV_KHR_opacity_micromap
constexpr auto kCapabilityMicromapMode = static_cast<spv::Capability>(6032);
constexpr unsigned kModeOpacityMicromapId = 6031;

struct CapabilityName {
  spv::Capability number;
  const char* name;
};
inline constexpr CapabilityName kCapabilityNames[] = {
    {kCapabilityFloat6, "Float6EXT"},
    {kCapabilityFloat4, "Float4EXT"},
    {kCapabilityUe8m0, "Float8UnsignedE8M0EXT"},
    {kCapabilityMxint8, "MXInt8EXT"},
    {kCapabilityBitcastExtract, "BitcastExtractEXT"},
    {kCapabilityMatrixConversions, "CooperativeMatrixConversionsEXT"},
    {kCapabilityMatrixGetCoordinate, "CooperativeMatrixGetCoordinateEXT"},
    {kCapabilityDecodeVector, "CooperativeMatrixDecodeVectorNV"},
    {kCapabilityMicromapMode, "RayTracingOpacityMicromapExecutionModeKHR"},
};

}  // namespace glslang_ext::recent
