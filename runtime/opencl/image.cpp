// Images and samplers. An image is a copy of an array, made on the device when a kernel takes one.
#include "context.hpp"

namespace bcl
{

static cl_channel_type channel_type(const Argument &argument)
{
    bool is_real = argument.pixel == Argument::Pixel::Real;
    switch (argument.array->element()) {
    case Element::Char:
        return is_real ? CL_SNORM_INT8 : CL_SIGNED_INT8;
    case Element::UChar:
        return is_real ? CL_UNORM_INT8 : CL_UNSIGNED_INT8;
    case Element::Short:
        return is_real ? CL_SNORM_INT16 : CL_SIGNED_INT16;
    case Element::UShort:
        return is_real ? CL_UNORM_INT16 : CL_UNSIGNED_INT16;
    case Element::Int:
        return CL_SIGNED_INT32;
    case Element::UInt:
        return CL_UNSIGNED_INT32;
    default:
        return CL_FLOAT;
    }
}

static cl_mem create_image(const Argument &argument, int line)
{
    const ArrayBase &array = *argument.array;
    const Device &target = device(line);
    size_t lanes = array.layout().numbers.size();
    cl_image_format format{cl_channel_order(lanes == 1   ? CL_R
                                            : lanes == 2 ? CL_RG
                                                         : CL_RGBA),
                           channel_type(argument)};
    cl_image_desc description{};
    description.image_type =
        array.shape().rank == 2 ? CL_MEM_OBJECT_IMAGE2D : CL_MEM_OBJECT_IMAGE3D;
    description.image_width = size_t(array.columns());
    description.image_height = size_t(array.rows());
    description.image_depth = size_t(array.layers());
    cl_int status = CL_SUCCESS;
    cl_mem image =
        clCreateImage(target.context, argument.is_written ? CL_MEM_WRITE_ONLY : CL_MEM_READ_ONLY,
                      &format, &description, nullptr, &status);
    if (status == CL_INVALID_IMAGE_SIZE || array.length() == 0)
        fail(Fault::Program, "bad-size", line,
             phrase("%s cannot make an image of %s from %s. Its 2D images have from 1 to %s "
                    "columns, and its 3D images up to %s.",
                    target.name, describe(array.shape()), quoted(array.name()),
                    device_info<size_t>(target.id, CL_DEVICE_IMAGE2D_MAX_WIDTH),
                    device_info<size_t>(target.id, CL_DEVICE_IMAGE3D_MAX_WIDTH)));
    if (status == CL_IMAGE_FORMAT_NOT_SUPPORTED || status == CL_INVALID_OPERATION)
        fail(Fault::Machine, "no-feature", line,
             phrase("%s has no images with the pixels of %s. A device that has images takes uchar4 "
                    "and float4.",
                    target.name, quoted(array.name())));
    check(status, "clCreateImage", line);
    return image;
}

static Image &find_image(Submission &submission, const Argument &argument, int line)
{
    ArrayBase &array = *argument.array;
    std::vector<Image> &images = submission.copy_of(*array.storage, array.name()).images;
    for (Image &image : images) {
        if (image.channel == channel_type(argument) && image.is_written == argument.is_written)
            return image;
    }
    return images.emplace_back(
        Image{channel_type(argument), argument.is_written, create_image(argument, line), 0});
}

// Every use of an image counts as a write of its array, which puts all of them in order.
static void claim_image(Submission &submission, ArrayBase &array)
{
    Storage &storage = *array.storage;
    submission.claim(submission.copy_of(*storage.whole, array.name()), storage.offset,
                     storage.offset + storage.bytes, true);
}

// Between the image and `bytes`, or else the array's own memory.
static void copy_pixels(const Argument &argument, bool is_into_image, cl_mem bytes, int line)
{
    ArrayBase &array = *argument.array;
    Submission copy(line);
    cl_mem own = copy.use_whole(array, is_into_image ? Access::Read : Access::Overwrite);
    claim_image(copy, array);
    Image &image = find_image(copy, argument, line);
    const size_t origin[3] = {};
    const size_t size[3] = {size_t(array.columns()), size_t(array.rows()), size_t(array.layers())};
    cl_mem buffer = bytes ? bytes : own;
    size_t offset = bytes ? 0 : array.storage->offset;
    if (is_into_image)
        copy.submit_quietly("Copying an image", clEnqueueCopyBufferToImage, buffer, image.handle,
                            offset, origin, size);
    else
        copy.submit_quietly("Copying an image", clEnqueueCopyImageToBuffer, image.handle, buffer,
                            origin, size, offset);
    image.version = array.storage->whole->version;
}

void copy_image(const Argument &argument, bool is_into_image, int line)
{
    ArrayBase &array = *argument.array;
    const Storage &part = *array.storage;
    if (part.offset == 0 || driver_of(device(line).id) != Driver::Rusticl)
        return copy_pixels(argument, is_into_image, nullptr, line);

    // Rusticl copies to the wrong place unless the pixels start at the start of their buffer.
    cl_mem between = create("clCreateBuffer", line, clCreateBuffer, device(line).context,
                            CL_MEM_READ_WRITE, part.bytes, nullptr);
    if (!is_into_image)
        copy_pixels(argument, false, between, line);
    Submission copy(line);
    cl_mem whole = copy.use_whole(array, is_into_image ? Access::Read : Access::Overwrite);
    claim_image(copy, array);
    if (is_into_image) {
        copy.submit_quietly("Copying an image", clEnqueueCopyBuffer, whole, between, part.offset, 0,
                            part.bytes);
        copy_pixels(argument, true, between, line);
    } else {
        copy.submit_quietly("Copying an image", clEnqueueCopyBuffer, between, whole, 0, part.offset,
                            part.bytes);
    }
    check(clReleaseMemObject(between), "clReleaseMemObject", line);
}

cl_mem use_image(Submission &launch, const Argument &argument, int line)
{
    ArrayBase &array = *argument.array;
    require_unmapped(array, line);
    // A written image is filled too, since the kernel may leave some pixels as they are.
    if (find_image(launch, argument, line).version != array.storage->whole->version)
        copy_image(argument, true, line);
    array.view.can_write = false;
    claim_image(launch, array);
    return find_image(launch, argument, line).handle;
}

cl_sampler find_sampler(int flags, int line)
{
    static const cl_addressing_mode modes[] = {CL_ADDRESS_NONE, CL_ADDRESS_CLAMP_TO_EDGE,
                                               CL_ADDRESS_CLAMP, CL_ADDRESS_REPEAT,
                                               CL_ADDRESS_MIRRORED_REPEAT};
    cl_context owner = device(line).context;
    cl_sampler &sampler = context().samplers[{owner, flags}];
    if (!sampler)
        sampler = create("clCreateSampler", line, clCreateSampler, owner,
                         flags & Sampler::Normalized, modes[flags % Sampler::Linear / 2],
                         flags & Sampler::Linear ? CL_FILTER_LINEAR : CL_FILTER_NEAREST);
    return sampler;
}

} // namespace bcl
