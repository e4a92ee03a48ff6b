#version 430
layout(local_size_x = 1) in;
layout(std430) buffer Result { float result; };

subroutine float Level();
subroutine(Level) float dark() { return 0.0; }
subroutine(Level) float light() { return 1.0; }
subroutine uniform Level first;
subroutine uniform Level second;

void main() {
    result = first() - second();
}
