import '../jitless'; import '../shell/mount';
