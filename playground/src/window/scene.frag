#version 100
precision highp float;

varying vec3 point;
varying vec2 uv;
varying vec3 paint;
varying vec4 surface;

uniform mat4 ToShadowMap;
uniform vec3 Eye;
uniform vec3 ToSun;
uniform float Seconds;
uniform sampler2D ShadowMap;

// As `Pattern` in paint.rs.
const int BRICKS = 1, PLANKS = 2, CRATE = 3, TILES = 4, UNLIT = 5, WATER = 6, SKY = 7, TURF = 8;

const float SHADOW_TEXELS = 2048.0;
const vec3 HORIZON = vec3(0.8, 0.9, 0.97);
const vec3 ZENITH = vec3(0.27, 0.54, 0.92);

float hash(vec2 cell) {
    return fract(sin(dot(cell, vec2(12.9898, 78.233))) * 43758.5453);
}

float noise(vec2 at) {
    vec2 cell = floor(at), t = smoothstep(0.0, 1.0, fract(at)), next = vec2(1.0, 0.0);
    return mix(mix(hash(cell), hash(cell + next), t.x), mix(hash(cell + next.yx), hash(cell + 1.0), t.x), t.y);
}

vec3 sky(vec3 way) {
    vec2 at = way.xz / (max(way.y, 0.0) + 0.22) * 1.7 + 0.01 * Seconds;
    float cloud = 0.6 * noise(at) + 0.28 * noise(2.3 * at) + 0.12 * noise(5.7 * at);
    vec3 clear = mix(HORIZON, ZENITH, smoothstep(0.0, 1.0, sqrt(max(way.y, 0.0)) * 1.25));
    clear += pow(max(dot(way, ToSun), 0.0), 600.0) * 2.0;
    return mix(clear, vec3(1.0), 0.9 * smoothstep(0.56, 0.7, cloud) * smoothstep(0.02, 0.14, way.y));
}

// The share of nine texels of the shadow map from which the point is seen.
float sunshine(vec3 normal) {
    vec3 at = (ToShadowMap * vec4(point + 0.09 * normal, 1.0)).xyz * 0.5 + 0.5;
    vec2 texel = at.xy * SHADOW_TEXELS;
    float sum = 0.0;
    for (int y = -1; y <= 1; y++) {
        for (int x = -1; x <= 1; x++) {
            vec2 middle = floor(texel) + vec2(x, y) + 0.5;
            vec2 weight = clamp(1.5 - abs(middle - texel), 0.0, 1.0);
            vec2 bytes = texture2D(ShadowMap, middle / SHADOW_TEXELS).rg;
            sum += weight.x * weight.y * step(at.z - 0.0003, bytes.x + bytes.y / 255.0);
        }
    }
    vec3 outwards = abs(2.0 * at - 1.0);
    return mix(sum / 4.0, 1.0, smoothstep(0.9, 1.0, max(outwards.x, max(outwards.y, outwards.z))));
}

// Blocks of a size, each with a tint of its own and dark joints. `blur` is a pixel's width.
float blocks(vec2 at, vec2 size, float blur) {
    vec2 toJoint = (0.5 - abs(fract(at / size) - 0.5)) * size;
    float joint = 1.0 - smoothstep(0.015 - blur, 0.015 + blur, min(toJoint.x, toJoint.y));
    return 0.96 + 0.08 * hash(floor(at / size)) - 0.2 * joint / (1.0 + 20.0 * blur);
}

float shade(int pattern, float blur) {
    if (pattern == BRICKS) return blocks(uv + vec2(0.45 * floor(uv.y / 0.45 + 0.3), 0.135), vec2(0.9, 0.45), blur);
    if (pattern == PLANKS) return blocks(uv + vec2(0.0, 1.0), vec2(0.3, 9.0), blur);
    if (pattern == TILES) return blocks(uv + 0.37, vec2(1.0), blur);
    if (pattern == TURF) return 1.0 - 0.045 * smoothstep(-3.0 * blur, 3.0 * blur, 0.7 * noise(1.3 * point.xz) + 0.3 * noise(4.1 * point.zx) - 0.55);
    if (pattern != CRATE) return 1.0;
    // A frame and a brace, over planks.
    float toBatten = min(0.3 - max(abs(uv.x), abs(uv.y)), 0.7 * abs(uv.x - uv.y) - 0.045);
    float inset = 0.72 * blocks(uv + vec2(0.1, 1.0), vec2(0.2, 9.0), blur) + 0.14 * smoothstep(0.0, 0.04, toBatten);
    return mix(1.0, inset, smoothstep(-blur, blur, toBatten));
}

void main() {
    int pattern = int(surface.w + 0.5);
    float range = distance(point, Eye);
    vec3 way = (point - Eye) / range;
    if (pattern == UNLIT || pattern == SKY) {
        gl_FragColor = vec4(pattern == SKY ? sky(way) : paint, 1.0);
        return;
    }

    vec3 normal = normalize(surface.xyz) * (gl_FrontFacing ? 1.0 : -1.0);
    vec3 albedo = pow(paint * shade(pattern, 0.001 * range), vec3(2.2));
    vec3 ambient = mix(vec3(0.24, 0.22, 0.2), vec3(0.33, 0.4, 0.53), 0.5 + 0.5 * normal.y);
    float seen = sunshine(normal), sunlit = max(dot(normal, ToSun), 0.0) * seen;
    // A lamp at the eye, for tunnels and rooms.
    ambient += vec3(0.42, 0.32, 0.18) * (1.0 - seen) * abs(dot(normal, way)) / (1.0 + 0.006 * range * range);
    vec3 sun = vec3(1.1, 0.97, 0.77) * sunlit;
    vec4 color = vec4(pow(albedo * (ambient + sun), vec3(1.0 / 2.2)), 1.0);
    if (pattern == WATER) {
        float ripple = noise(point.xz * vec2(0.5, 1.1) + 0.4 * Seconds) / (1.0 + 0.02 * range);
        float grazing = pow(1.0 - abs(way.y), 6.0);
        color = vec4(mix(color.rgb, HORIZON, 0.25 * grazing + 0.12 * ripple), 0.7 + 0.28 * grazing);
    }
    float fog = max(1.0 - exp(-0.0022 * range), smoothstep(200.0, 400.0, range));
    gl_FragColor = vec4(mix(color.rgb, HORIZON, fog), color.a);
}
