#version 100
precision highp float;

varying float depth;

// Two bytes of depth, since a depth texture cannot be read everywhere.
void main() {
    gl_FragColor = vec4(floor(depth * 255.0) / 255.0, fract(depth * 255.0), 0.0, 1.0);
}
