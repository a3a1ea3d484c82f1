// jdk: 8
// flags: -Xms16m -Xmx16m
package com.interview.oom;

import java.util.*;
import java.util.concurrent.*;

/** 面试题：一个线程 OOM 后，其他线程还能运行吗？ */
public class WorkerOom {
    public static void main(String[] args) throws Exception {
        ExecutorService pool = Executors.newSingleThreadExecutor();
        Future<?> f = pool.submit(() -> {
            List<byte[]> list = new LinkedList<>();
            while (true) {
                list.add(new byte[512 * 1024]);
            }
        });
        try {
            f.get();
        } catch (ExecutionException e) {
            System.out.println("任务失败: " + e.getMessage());
        }
        System.out.println(CompletableFuture.supplyAsync(() -> new byte[1 << 20], pool)
                .thenApply(b -> "还能分配 " + b.length).get());
        pool.shutdown();
        System.out.println(pool.awaitTermination(1, TimeUnit.SECONDS));
    }
}
