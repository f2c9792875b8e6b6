#include "glslang-ext/index/shader_index.h"

#include "glslang-ext/index/name_record.h"

namespace glslang_ext::indexing {

ShaderIndex::ShaderIndex(const IndexInput& input)
    : preprocessed_(std::make_unique<PreprocessedShader>(input)),
      record_(std::make_unique<NameRecord>(*preprocessed_, input, Focus{})) {}

ShaderIndex::ShaderIndex(const IndexInput& input, const Focus& focus)
    : preprocessed_(PreprocessedShader::Around(input, focus)),
      record_(std::make_unique<NameRecord>(*preprocessed_, input, focus)) {}

ShaderIndex::~ShaderIndex() = default;

}  // namespace glslang_ext::indexing
