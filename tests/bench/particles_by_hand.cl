// A step of examples/particles.xml, as one would write it without blockcl: four arrays of float4.
__kernel void compute_particles_2(__global float4 *restrict data, int length, int pitch)
{
    const float dt = 0.05f;
    const size_t i = get_global_id(0);
    if (i >= length)
        return;
    float4 position = data[i];               // w is the age
    float4 velocity = data[i + pitch];       // w is the energy
    float4 pull = data[i + 2 * (size_t)pitch]; // w is the heat
    float4 colour = data[i + 3 * (size_t)pitch];

    pull.xyz = 0.5f * (pull.xyz - position.xyz - 0.1f * velocity.xyz);
    velocity.xyz += pull.xyz * dt;
    position += (float4)(velocity.xyz, 1) * dt;
    velocity.w = 0.9f * velocity.w + 0.05f * dot(velocity.xyz, velocity.xyz);
    pull.w += (velocity.w - pull.w) * dt;
    colour.x += (pull.w - colour.x) * dt;
    colour.y += (colour.x - colour.y) * dt;
    colour.z += (colour.y - colour.z) * dt;
    colour.w += (pull.w - colour.w) * dt;

    data[i] = position;
    data[i + pitch] = velocity;
    data[i + 2 * (size_t)pitch] = pull;
    data[i + 3 * (size_t)pitch] = colour;
}
